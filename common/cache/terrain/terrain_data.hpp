#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/cache/model/collider.hpp"
#include "common/cache/texture/texture.hpp"
#include "common/image/image.hpp"

// A terrain's triangles are nodes of level.glb. All else is known at the points of a few grids,
// called sheets: the first covers where play happens, and each further one reaches further, at
// twice the spacing. They lie side by side in the same images, so that one draw call shows them
// all.
namespace salt::inline cache {

constexpr const char* kTerrainPath = "level/terrain.json";
/// R32Ui: heights in steps of kTerrainHeightStep, above TerrainData::low.
constexpr const char* kTerrainHeightsPath = "level/terrain_heights.ktx2";
/// An array of RGBA8 with mips: the shape, the tint, and then the weights of four coats to a layer.
constexpr const char* kTerrainMapsPath = "level/terrain_maps.ktx2";
/// RGBA16, if a road has a material: how far across the road and along it, as shares of
/// TerrainData::roadSpan. Its middle is at 0.5 across.
constexpr const char* kTerrainRoadsPath = "level/terrain_roads.ktx2";
/// The triangles, on their way into level.glb. No cache has it.
constexpr const char* kTerrainModelPath = "level/terrain.glb";

constexpr float kTerrainHeightStep = 1.0F / 1024;  // metres
constexpr std::size_t kMostTerrainCoats = 12;

/// Red and green are the normal's X and Z, over the sum of its three magnitudes, with 0 at 128 and
/// 1 at 255. Blue is how open the place lies, and alpha is 0 in a texel that is never read.
constexpr int kTerrainShapeMap = 0;
/// The square root of half the factor by which the colour is multiplied.
constexpr int kTerrainTintMap = 1;
constexpr int kTerrainFirstWeightMap = 2;

struct TerrainSheet {
    vec2 origin{0};  ///< X and Z of its first point
    float spacing = 1;
    ivec2 points{2};
    ivec2 corner{0};  ///< the texel of its first point; X runs across the images, and Z down

    vec2 end() const { return origin + vec2(points - 1) * spacing; }
};

/// A material on the ground: a layer's, or one that roads or pads share.
struct TerrainCoat {
    std::string layer;  ///< its name, if it is a layer's
    std::string material;
    SurfaceType surface = SurfaceType::Concrete;
    bool runsAlong = false;  ///< its texture follows the road
    float upright = 1;       ///< the rise over the run beyond which its texture stands upright

    bool operator==(const TerrainCoat&) const = default;
};

struct TerrainRoad {
    std::string name;
    std::vector<vec3> points;  ///< of its middle, close together
    float width = 1;
    float shoulder = 0;
};

/// A pad or a hole: an upright prism, whose plan is a rectangle with rounded corners.
struct TerrainPlot {
    std::string name;
    vec3 centre{0};
    vec2 half{0};  ///< of the rectangle, before it is grown by the radius
    float radius = 0;
    vec2 right{1, 0};    ///< its own X, in X and Z
    float shoulder = 0;  ///< of a pad
    float height = 0;    ///< of a hole, up from its centre; 0 if it has no floor or roof

    /// Metres, negative inside.
    float distanceTo(vec2 place) const;
    float distanceTo(vec3 point) const;
};

struct TerrainData {
    std::vector<TerrainSheet> sheets;  ///< finest first; each lies within the next
    std::vector<TerrainCoat> coats;
    std::vector<TerrainRoad> roads;
    std::vector<TerrainPlot> pads;
    std::vector<TerrainPlot> holes;
    float low = 0;
    vec2 roadSpan{1};
    Texture heights;
    Texture maps;

    int weightMaps() const { return static_cast<int>(coats.size() + 3) / 4; }
    /// The finest that holds the place, or else the last.
    const TerrainSheet& sheetAt(vec2 place) const;
    float heightAt(ivec2 texel) const;
    Rgba8 mapAt(int map, ivec2 texel) const;
    vec3 normalAt(ivec2 texel) const;
    float weightAt(std::size_t coat, ivec2 texel) const;
    /// With each coat in a plain colour.
    vec3 colourAt(ivec2 texel, std::span<const vec3> coatColours) const;
};

/// The contents of terrain.json: all but the images.
Value toValue(const TerrainData& terrain);
TerrainData readTerrainOutline(const Value& document);
/// Fails unless those are the maps of such a terrain.
void checkTerrainMaps(const TerrainData& terrain, const Texture& maps);

/// `read` gives the contents of a path. Checks that all agrees, so that no texel of a sheet lies
/// outside an image.
TerrainData readTerrain(const std::function<Blob(const std::string& path)>& read);

/// The mean colour of each coat's material.
std::vector<vec3> readCoatColours(const TerrainData& terrain,
                                  const std::function<Blob(const std::string& path)>& read);

}  // namespace salt::inline cache
