#pragma once

#include <array>
#include <functional>
#include <vector>

#include "common/cache/voxel/voxel_volume.hpp"

namespace salt::inline cache {
struct Model;
}

namespace salt::kinds::light {

/// A level's opaque surfaces as voxels, with one colour for each brick.
class VoxelScene {
  public:
    struct Face {
        std::array<vec3, 3> corners;  ///< anticlockwise, seen from the front
        vec3 albedo;
        bool hasBack = false;
    };

    VoxelScene(const Bounds& bounds, float voxelSize);

    /// What lies outside the bounds is left out.
    void addTriangle(vec3 a, vec3 b, vec3 c, vec3 albedo);
    /// Colours are the materials' declared ones, so no texture is read.
    void addModel(const Model& model);
    /// The triangles that addModel adds.
    void forEachFace(const Model& model, const std::function<void(const Face&)>& visit) const;

    const VoxelVolume& volume() const { return volume_; }
    float voxelSize() const { return voxelSize_; }
    vec3 toVoxels(vec3 position) const { return (position - origin_) / voxelSize_; }
    vec3 toWorld(vec3 voxels) const { return origin_ + voxels * voxelSize_; }
    /// Of a solid voxel.
    vec3 albedo(ivec3 voxel) const;

  private:
    vec3 origin_;
    float voxelSize_;
    VoxelVolume volume_;
    std::vector<vec4> colourSums_;  ///< weighted by area, which is in w
};

}  // namespace salt::kinds::light
