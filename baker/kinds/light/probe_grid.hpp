#pragma once

#include <array>
#include <vector>

#include "baker/kinds/light/voxel_scene.hpp"

namespace salt::kinds::light {

/// Where the probes of the irradiance volume stand, and which walls part them.
///
/// Blending between neighbouring probes would carry daylight through any wall thinner than their
/// spacing. Weighing each of the eight by its visibility cures that, but costs the runtime eight
/// fetches a pixel. Instead each cell notes where a wall crosses each axis, and a point takes only
/// the probes on its own side.
class ProbeGrid {
  public:
    static constexpr float kNoWall = -1;

    struct Probe {
        vec3 position{0};  ///< in voxels; moved off its grid point if that is solid
        /// For the edge to the next probe along each axis: where it is blocked, from 0 to 1.
        vec3 edgeWall{kNoWall};
        bool isMoved = false;
    };

    /// All of `probes` must lie inside the scene's volume.
    ProbeGrid(const VoxelScene& scene, const VoxelTracer& tracer, const Bounds& probes,
              float spacing);

    vec3 origin() const { return origin_; }
    float spacing() const { return spacing_; }
    ivec3 size() const { return size_; }
    const std::vector<Probe>& probes() const { return probes_; }

    std::size_t indexOf(ivec3 at) const {
        return (static_cast<std::size_t>(at.z) * size_.y + at.y) * size_.x + at.x;
    }
    ivec3 placeOf(std::size_t index) const;
    /// The step in index along an axis.
    std::size_t stride(int axis) const;

    /// The first probes of the four edges along `axis` of the cell that starts at `cell`.
    std::array<std::size_t, 4> edgesOf(ivec3 cell, int axis) const;
    /// For the cell that starts at this probe: where a wall crosses each axis.
    vec3 cellWall(std::size_t index) const { return cellWalls_[index]; }
    /// The closest probe on the same side of any wall.
    std::size_t nearest(vec3 position) const;
    /// The same, made sure of by rays where the cell's walls are askew. `air` is in voxels.
    std::optional<std::size_t> nearestSeen(const VoxelTracer& tracer, vec3 position,
                                           vec3 air) const;
    bool sees(const VoxelTracer& tracer, vec3 air, std::size_t probe) const;

  private:
    float findCellWall(ivec3 cell, int axis) const;

    vec3 origin_;
    float spacing_;
    ivec3 size_;
    std::vector<Probe> probes_;
    std::vector<vec3> cellWalls_;
    std::vector<std::uint8_t> isAskew_;  ///< for each cell: walls cross more than one of its axes
};

}  // namespace salt::kinds::light
