#pragma once

#include <map>

#include "baker/kinds/terrain/sheet.hpp"
#include "common/cache/model/model.hpp"
#include "common/cache/terrain/terrain_data.hpp"

namespace salt::kinds::terrain {

/// Packing keeps such a position as it is, so two tiles that share it still do.
inline vec3 snapped(vec3 position) {
    return glm::round(position / kTerrainHeightStep) * kTerrainHeightStep;
}

/// Cuts a tile's triangles along the sides of holes. Where an edge is cut depends on its two ends
/// alone, so neighbours agree.
class HoleCutter {
  public:
    /// It adds to the `vertices`, which lie in `area`.
    HoleCutter(const std::vector<TerrainPlot>& holes, const Area& area,
               std::vector<Vertex>& vertices);

    std::vector<std::uint32_t> cut(const std::vector<std::uint32_t>& indices);

  private:
    bool isGround(vec3 point) const;
    std::uint32_t crossing(std::uint32_t ground, std::uint32_t gone);

    std::vector<TerrainPlot> holes_;
    std::vector<Vertex>& vertices_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> crossings_;
};

}  // namespace salt::kinds::terrain
