#include "common/cache/voxel/voxel_volume.hpp"

#include <algorithm>

namespace salt::inline cache {
namespace {

constexpr int kMostClearance = 24;

/// One axis of a chessboard distance transform, which separates into a pass along each.
void spreadAlong(std::vector<std::uint8_t>& distances, std::size_t stride, int length) {
    const std::vector<std::uint8_t> before = distances;
    for (std::size_t index = 0; index < before.size(); ++index) {
        const int at = static_cast<int>(index / stride % length);
        int nearest = before[index];
        for (int step = 1; step < nearest; ++step) {
            if (at - step >= 0) {
                nearest = std::min(nearest, std::max<int>(step, before[index - step * stride]));
            }
            if (at + step < length) {
                nearest = std::min(nearest, std::max<int>(step, before[index + step * stride]));
            }
        }
        distances[index] = static_cast<std::uint8_t>(nearest);
    }
}

}  // namespace

VoxelVolume::VoxelVolume(ivec3 size)
    : bricksAcross_((size + (kBrickSide - 1)) / kBrickSide),
      bricks_(static_cast<std::size_t>(bricksAcross_.x) * bricksAcross_.y * bricksAcross_.z) {}

VoxelTracer::VoxelTracer(const VoxelVolume& volume) : volume_(volume) {
    for (const std::uint64_t brick : volume.bricks()) {
        clearance_.push_back(brick == 0 ? kMostClearance : 0);
    }
    std::size_t stride = 1;
    for (int axis = 0; axis < 3; ++axis) {
        spreadAlong(clearance_, stride, volume.bricksAcross()[axis]);
        stride *= volume.bricksAcross()[axis];
    }
}

std::optional<VoxelHit> VoxelTracer::trace(vec3 origin, vec3 direction, float reach) const {
    // Mirrored so that the ray climbs along every axis. Flipping an index's bits mirrors it and
    // keeps bricks aligned.
    const ivec3 flip(direction.x < 0 ? -1 : 0, direction.y < 0 ? -1 : 0, direction.z < 0 ? -1 : 0);
    const vec3 start = origin * vec3(flip * 2 + 1);
    const vec3 slope = glm::max(glm::abs(direction), 1e-12F);
    const vec3 pace = 1.0F / slope;
    ivec3 at = ivec3(glm::floor(origin)) ^ flip;
    ivec3 entered(0);
    float distance = 0;
    for (ivec3 voxel = at ^ flip; distance <= reach && volume_.contains(voxel); voxel = at ^ flip) {
        const std::size_t brick = volume_.brickOf(voxel);
        const int clear = clearance_[brick];
        if (clear == 0 && (volume_.bricks()[brick] & VoxelVolume::bitOf(voxel)) != 0) {
            return VoxelHit{voxel, entered * -(flip * 2 + 1), distance};
        }
        const ivec3 beyond = clear == 0 ? at + 1 : (at & ~3) + clear * VoxelVolume::kBrickSide;
        const vec3 exits = (vec3(beyond) - start) * pace;
        distance = std::min(exits.x, std::min(exits.y, exits.z));
        const bool alongX = exits.x == distance;
        const bool alongY = !alongX && exits.y == distance;
        entered = ivec3(alongX, alongY, !alongX && !alongY);
        if (clear == 0) {
            at += entered;
        } else {
            // Truncation is a floor here: what is left to go is never negative by a whole voxel.
            const ivec3 left(vec3(beyond) - (start + slope * distance));
            at = glm::max(at, beyond - 1 - left) + entered;
        }
    }
    return std::nullopt;
}

}  // namespace salt::inline cache
