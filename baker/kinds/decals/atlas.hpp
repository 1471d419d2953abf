#pragma once

#include <map>

#include "baker/kinds/decals/stamp.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::decals {

struct Cell {
    int page = 0;
    ivec2 corner{0};
    ivec2 size{0};
};

/// Rows of cells, tallest first, each with `padding` clear all round, on as many pages as it takes.
/// Every size must fit a page.
std::vector<Cell> packShelves(const std::vector<ivec2>& sizes, int pageSide, int padding);

/// Where a picture lies in a finished atlas.
struct Region {
    std::string maps;  ///< its page's folder
    vec2 uvMin{0};
    vec2 uvMax{1};
    float aspect = 1;  ///< width over height
    Finish finish = Finish::Sign;
};

using Regions = std::map<std::string, Region>;

/// size, wear and compression.
Schema atlasSchema(Quality quality);

/// Draws the stamps into FOLDER/albedo.ktx2, FOLDER/page_1/albedo.ktx2 and so on, and lists them in
/// FOLDER/atlas.json, which comes first.
std::vector<pipeline::OutputFile> bakeAtlas(const std::vector<Stamp>& stamps,
                                            const std::string& folder, const Value& params,
                                            std::uint32_t seed);

Regions readRegions(const pipeline::OutputFile& listing);

/// Copies `picture` into `page`, and its edge texels `padding` further out.
void paste(Image<vec4>& page, const Image<vec4>& picture, ivec2 corner, int padding = 0);

}  // namespace salt::kinds::decals
