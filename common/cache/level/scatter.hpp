#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/cache/model/model.hpp"

// What [level.scatter] strews, in two files that only such a level has. A node and a row of JSON
// for each copy would cost twenty times as much to store and to read.
//
// scatter.glb has one node for each ScatterKind, in their order, with the mesh at the origin.
// scatter.bin, little-endian, is "SCAT", a version and a length as 32-bit numbers, that much JSON
// (the kinds, each with its count of patches), each patch's count of copies in 32 bits, and then
// every ScatterCopy.
namespace salt::inline cache {

constexpr const char* kScatterPath = "level/scatter.bin";
constexpr const char* kScatterModelPath = "level/scatter.glb";
constexpr std::size_t kMostScattered = 500'000;

struct ScatterCopy {
    vec3 position{0};
    float scale = 1;
    std::array<std::int8_t, 4> turn{0, 0, 0, 127};  ///< a quaternion of any length, w last
    std::array<std::uint8_t, 3> paint{};            ///< sRGB, if its kind is painted
    std::uint8_t rank = 0;                          ///< the lower, the further off it shows

    Trs place() const;
    /// The share of its size that it has, seen from this share of its kind's distance. Copies
    /// shrink into their origins one after another, so none appears or goes at once.
    float sizeAt(float share) const;
    /// The share of that distance at which it is gone.
    float reach() const;
};
static_assert(sizeof(ScatterCopy) == 24);

/// The copies of one mesh in one scatter.
struct ScatterKind {
    std::string scatter;
    std::string mesh;
    float distance = 1;  ///< metres from the eye, by which the last copy is gone
    bool painted = false;
    /// Each holds copies that lie near each other, by rank.
    std::vector<std::vector<ScatterCopy>> patches;
};

using Scatter = std::vector<ScatterKind>;

Bytes writeScatter(const Scatter& scatter);
/// Checks every count and number, and fails naming `file`.
Scatter readScatter(ByteView bytes, const std::string& file);
/// Reads scatter.glb, and fails unless it suits `scatter`.
Model readScatterModel(const Blob& bytes, const std::string& file, const Scatter& scatter);

/// For what knows only nodes: adds one for each copy that is at least `leastSize` metres across.
void addScatterNodes(Model& model, const Scatter& scatter, const Model& meshes,
                     float leastSize = 0);

}  // namespace salt::inline cache
