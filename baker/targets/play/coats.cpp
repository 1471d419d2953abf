#include "baker/targets/play/coats.hpp"

#include <algorithm>
#include <set>

#include "baker/base/parallel.hpp"
#include "baker/kit/encoding/resample.hpp"
#include "baker/targets/play/blocks.hpp"
#include "common/cache/model/material.hpp"
#include "common/cache/terrain/coat.hpp"
#include "common/cache/terrain/terrain_data.hpp"
#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "common/image/colour.hpp"

namespace salt::targets::play {
namespace {

using namespace encoding;
using namespace pipeline;

constexpr std::string_view kCoats = "coat/";
constexpr std::string_view kTextures = "textures/";
constexpr std::array kSideByQuality = {256, 512, 1024, 2048};

/// One of a texture's masters, or a plain value where it has none.
class Map {
  public:
    Map(const std::vector<OutputFile>& files, std::string_view name, vec4 plain) : plain_(plain) {
        for (const OutputFile& file : files) {
            if (file.path.ends_with(name)) {
                texture_ = readKtx2(file.contents, file.path);
            }
        }
    }

    const std::optional<Texture>& texture() const { return texture_; }

    Image<vec4> linear(int side) const {
        if (!texture_) {
            return {side, side, plain_};
        }
        std::array<float, 256> colours{};
        for (std::size_t byte = 0; byte < colours.size(); ++byte) {
            const float unit = static_cast<float>(byte) / 255;
            colours[byte] = formatInfo(texture_->format).srgb ? srgbToLinear(unit) : unit;
        }
        const Image<Rgba8> bytes = decodeLevel(*texture_, texture_->firstLevelWithin(side));
        Image<vec4> image(bytes.width, bytes.height);
        std::ranges::transform(bytes.pixels, image.pixels.begin(), [&](const Rgba8& texel) {
            return vec4(colours[texel[0]], colours[texel[1]], colours[texel[2]],
                        static_cast<float>(texel[3]) / 255);
        });
        return ivec2(image.width, image.height) == ivec2(side)
                   ? image
                   : resized(std::move(image), ivec2(side), Edges::Wrap);
    }

  private:
    std::optional<Texture> texture_;
    vec4 plain_;
};

/// Every material's heights get one mean and one spread, so that none wins by its author's habits.
void evenOut(Image<vec4>& colours) {
    constexpr double kSpread = 0.22;
    double sum = 0;
    double squares = 0;
    for (const vec4& texel : colours.pixels) {
        sum += texel.a;
        squares += double{texel.a} * texel.a;
    }
    const auto count = static_cast<double>(colours.pixels.size());
    const double mean = sum / count;
    const double scale = kSpread / std::sqrt(std::max(squares / count - mean * mean, 1e-4));
    for (vec4& texel : colours.pixels) {
        texel.a = static_cast<float>(std::clamp(0.5 + (texel.a - mean) * scale, 0.0, 1.0));
    }
}

Texture colourOf(const Material& material, const std::vector<OutputFile>& files, int side) {
    const Map albedo(files, "/albedo.ktx2", vec4(material.colour, 0));
    const Map heights(files, "/height.ktx2", vec4(0));
    const bool hasMask = albedo.texture() && material.alphaMode == AlphaMode::Opaque;
    const bool tintsAll = albedo.texture() && (!hasMask || material.tintMode == TintMode::Multiply);
    Image<vec4> colours = albedo.linear(side);
    const Image<vec4> rises = heights.linear(side);
    for (std::size_t index = 0; index < colours.pixels.size(); ++index) {
        const vec4 texel = colours.pixels[index];
        const vec3 colour = vec3(texel) * (tintsAll ? material.tint : vec3(1)) +
                            material.tint * (hasMask ? texel.a : 0);
        // Where there are no heights, what is dark mostly lies deep.
        colours.pixels[index] = vec4(colour, heights.texture() ? rises.pixels[index].r : colour.g);
    }
    evenOut(colours);
    Texture texture = encodeTexture(std::move(colours), TextureFormat::Rgba8Srgb, Edges::Wrap);
    vec2 tile(1);
    if (const std::optional<Texture>& source = albedo.texture()) {
        const Value* height = source->metadata.find("tile_height");
        tile = {source->tileSize, height != nullptr ? height->number() : source->tileSize};
    }
    texture.metadata =
        Value::table({{"repeats", material.uvScale / tile},
                      {"mean_green", static_cast<float>(texture.levels.back()[1]) / 255},
                      {"variation", material.variation},
                      {"wetness", material.wetness},
                      {"porosity", material.porosity}});
    return texture;
}

/// From each of the masters' own mips, whose roughness has what their normals lost.
Texture reliefOf(const Material& material, const std::vector<OutputFile>& files, int side) {
    constexpr float kLevel = 128.0F / 255;
    const Map finishes(files, "/orm.ktx2", vec4(1));
    const Map normals(files, "/normal.ktx2", vec4(kLevel));
    Texture texture{.width = side, .height = side};
    for (; side > 0; side /= 2) {
        Image<vec4> relief = finishes.linear(side);
        const Image<vec4> tilts = normals.linear(side);
        for (std::size_t index = 0; index < relief.pixels.size(); ++index) {
            vec2 tilt = (vec2(tilts.pixels[index]) - kLevel) * (255.0F / 127);
            const float upright = std::max(1 - glm::dot(tilt, tilt), 0.05F);
            tilt *= material.normalStrength;
            tilt = tilt / std::sqrt(upright + glm::dot(tilt, tilt)) * (127.0F / 255) + kLevel;
            vec4& texel = relief.pixels[index];
            texel = {std::min(texel.g * material.roughness, 1.0F), tilt.y, texel.r, tilt.x};
        }
        texture.levels.push_back(encodeLevel(relief, TextureFormat::Rgba8Linear));
    }
    return texture;
}

Bytes inBlocks(const Texture& plain) {
    Texture blocks = plain;
    blocks.format = TextureFormat::Bc3;
    for (int level = 0; level < std::ssize(plain.levels); ++level) {
        blocks.levels[level] =
            compressLevel(plain, level, TextureFormat::Bc3, plain.widthAt(level) > 512 ? 2 : 0);
    }
    return writeKtx2(blocks, Packing::Tight);
}

Output generateCoat(Job& job, const std::string& name) {
    const OutputFile& file = job.input("material/" + name).front();
    const Material material = readMaterial(parseJson(asText(file.contents), file.path));
    if (!material.maps.empty() && !material.maps.starts_with(kTextures)) {
        fail("terrain cannot wear material '{}', whose maps are not a [texture]'s", name);
    }
    const std::vector<OutputFile> none;
    const std::vector<OutputFile>& files =
        material.maps.empty() ? none
                              : job.input("texture/" + material.maps.substr(kTextures.size()));
    Output output{.files = {{coatColourPath(name)}, {coatReliefPath(name)}}};
    parallelFor(2, [&, side = job.params()["size"].integer()](std::size_t index) {
        output.files[index].contents =
            inBlocks((index == 0 ? colourOf : reliefOf)(material, files, side));
    });
    return output;
}

}  // namespace

Plan planTerrain(const EncodingRequest& request) {
    std::set<std::string> coats;
    for (const char* section : {"layer", "pad", "road"}) {
        const Value& tables = request.asset.params[section];
        for (const std::string& name : tables.keys()) {
            if (const Value* material = tables[name].find("material")) {
                coats.insert(std::string(kCoats) + material->text());
            }
        }
    }
    return {.generator = "terrain",
            .params = Value::table(),
            .needs = {coats.begin(), coats.end()},
            .generate = [id = request.asset.id](Job& job) {
                Output output{.files = job.input(id)};
                std::erase_if(output.files, [](const OutputFile& file) {
                    return file.path == kTerrainModelPath;
                });
                return output;
            }};
}

std::optional<Plan> planCoat(const std::string& id, Quality quality) {
    constexpr float kSecondsPerTexel = 6e-7F;
    if (!id.starts_with(kCoats)) {
        return std::nullopt;
    }
    const std::string name = id.substr(kCoats.size());
    const int side = kSideByQuality.at(static_cast<std::size_t>(quality));
    return Plan{.generator = "coat",
                .params = Value::table({{"size", side}}),
                .inputs = {"material/" + name},
                .cost = kSecondsPerTexel * static_cast<float>(side * side),
                .generate = [name](Job& job) { return generateCoat(job, name); }};
}

}  // namespace salt::targets::play
