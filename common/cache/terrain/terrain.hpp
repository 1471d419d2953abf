#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/math/vectors.hpp"

namespace salt::inline cache {

struct TerrainData;

/// The ground of a level, as it was baked: its terrain, or else a level plane. Places are X and Z.
/// Answers have the same bits everywhere, and many threads may ask at once. Copies share.
class Terrain {
  public:
    Terrain() = default;
    explicit Terrain(float level) : level_(level) {}
    explicit Terrain(std::shared_ptr<const TerrainData> data) : data_(std::move(data)) {}

    /// Null for a plane; see terrain_data.hpp.
    const TerrainData* data() const { return data_.get(); }

    /// Past the terrain's edge, that of the edge. Holes make no difference to these two.
    float height(vec2 place) const;
    vec3 normal(vec2 place) const;
    /// False in a hole, and past the terrain's edge.
    bool covers(vec2 place) const;

    /// Of its layers, roads and pads; a plane has none.
    std::vector<std::string> names() const;
    /// From 0 to 1: how much of a layer shows there, or 1 on a road or a pad, falling to 0 across
    /// its shoulder. A name that is not among names() has 0.
    float weight(std::string_view name, vec2 place) const;

    /// A recipe's `at` in the world. On terrain its Y counts from the ground; on a plane, from 0.
    vec3 standing(vec3 at) const { return data_ ? at + vec3(0, height({at.x, at.z}), 0) : at; }

  private:
    std::shared_ptr<const TerrainData> data_;
    float level_ = 0;
};

}  // namespace salt::inline cache
