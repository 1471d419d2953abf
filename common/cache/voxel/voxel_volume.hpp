#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/math/vectors.hpp"

// Everything here is in voxel units: voxel (x, y, z) fills the cube from there to (x+1, y+1, z+1).
namespace salt::inline cache {

/// One bit a voxel, in bricks of 4 x 4 x 4 that each fill a 64-bit word, so that one load and one
/// comparison find a whole brick empty.
class VoxelVolume {
  public:
    static constexpr int kBrickSide = 4;

    /// Empty, and rounded up to whole bricks.
    explicit VoxelVolume(ivec3 size);

    ivec3 size() const { return bricksAcross_ * kBrickSide; }
    ivec3 bricksAcross() const { return bricksAcross_; }
    /// Along x first, then y, then z; likewise the bits of each, from the lowest.
    const std::vector<std::uint64_t>& bricks() const { return bricks_; }
    /// The same, to load a stored volume into.
    std::uint64_t* brickData() { return bricks_.data(); }

    bool contains(ivec3 voxel) const {
        return static_cast<unsigned>(voxel.x >> 2) < static_cast<unsigned>(bricksAcross_.x) &&
               static_cast<unsigned>(voxel.y >> 2) < static_cast<unsigned>(bricksAcross_.y) &&
               static_cast<unsigned>(voxel.z >> 2) < static_cast<unsigned>(bricksAcross_.z);
    }
    /// Of a voxel inside the volume.
    std::size_t brickOf(ivec3 voxel) const {
        return (static_cast<std::size_t>(voxel.z >> 2) * bricksAcross_.y + (voxel.y >> 2)) *
                   bricksAcross_.x +
               (voxel.x >> 2);
    }
    static std::uint64_t bitOf(ivec3 voxel) {
        return std::uint64_t{1} << ((voxel.x & 3) + 4 * (voxel.y & 3) + 16 * (voxel.z & 3));
    }

    /// All outside the volume is empty.
    bool isSolid(ivec3 voxel) const {
        return contains(voxel) && (bricks_[brickOf(voxel)] & bitOf(voxel)) != 0;
    }
    void fill(ivec3 voxel) { bricks_[brickOf(voxel)] |= bitOf(voxel); }

  private:
    ivec3 bricksAcross_;
    std::vector<std::uint64_t> bricks_;
};

struct VoxelHit {
    ivec3 voxel;
    ivec3 normal;  ///< of the face that the ray came through; zero if it started inside
    float distance = 0;
};

/// Casts rays through a finished volume, leaping over empty space. It moves only between voxels
/// that share a face, so no ray slips between two that share an edge.
class VoxelTracer {
  public:
    /// The volume must outlive it.
    explicit VoxelTracer(const VoxelVolume& volume);

    /// The first solid voxel within `reach` along the unit `direction`. A ray that starts outside
    /// the volume hits nothing.
    std::optional<VoxelHit> trace(vec3 origin, vec3 direction, float reach = 1e9F) const;

    /// Bricks from this voxel's to the nearest that holds anything, along the farthest axis.
    int clearance(ivec3 voxel) const { return clearance_[volume_.brickOf(voxel)]; }

  private:
    const VoxelVolume& volume_;
    std::vector<std::uint8_t> clearance_;
};

}  // namespace salt::inline cache
