#include "baker/kinds/light/probe_grid.hpp"

#include "baker/base/parallel.hpp"

namespace salt::kinds::light {
namespace {

constexpr int kFarthestMove = 2;  // voxels

ProbeGrid::Probe settle(const VoxelVolume& volume, vec3 wanted) {
    const ivec3 home(glm::floor(wanted));
    if (!volume.isSolid(home)) {
        return {wanted};
    }
    ProbeGrid::Probe probe{wanted};
    float least = 1e9F;
    for (int z = -kFarthestMove; z <= kFarthestMove; ++z) {
        for (int y = -kFarthestMove; y <= kFarthestMove; ++y) {
            for (int x = -kFarthestMove; x <= kFarthestMove; ++x) {
                const ivec3 voxel = home + ivec3(x, y, z);
                const vec3 centre = vec3(voxel) + 0.5F;
                if (volume.contains(voxel) && !volume.isSolid(voxel) &&
                    glm::distance(centre, wanted) < least) {
                    least = glm::distance(centre, wanted);
                    probe = {.position = centre, .isMoved = true};
                }
            }
        }
    }
    return probe;
}

/// The middle of what stands between two points, in voxels.
std::optional<vec3> obstacleBetween(const VoxelTracer& tracer, vec3 from, vec3 to) {
    const float length = glm::distance(from, to);
    if (length == 0) {
        return std::nullopt;
    }
    const vec3 direction = (to - from) / length;
    const std::optional<VoxelHit> front = tracer.trace(from, direction, length);
    if (!front) {
        return std::nullopt;
    }
    const std::optional<VoxelHit> back = tracer.trace(to, -direction, length);
    const float far = back ? length - back->distance : front->distance;
    return from + direction * ((front->distance + far) / 2);
}

}  // namespace

ProbeGrid::ProbeGrid(const VoxelScene& scene, const VoxelTracer& tracer, const Bounds& probes,
                     float spacing)
    : origin_(probes.min),
      spacing_(spacing),
      size_(glm::max(ivec3(probes.size() / spacing) + 1, 2)),
      probes_(static_cast<std::size_t>(size_.x) * size_.y * size_.z),
      cellWalls_(probes_.size()),
      isAskew_(probes_.size()) {
    parallelFor(probes_.size(), [&](std::size_t index) {
        const vec3 wanted = origin_ + vec3(placeOf(index)) * spacing;
        probes_[index] = settle(scene.volume(), scene.toVoxels(wanted));
    });
    parallelFor(probes_.size(), [&](std::size_t index) {
        const ivec3 at = placeOf(index);
        for (int axis = 0; axis < 3; ++axis) {
            if (at[axis] + 1 == size_[axis]) {
                continue;
            }
            const vec3 next = probes_[index + stride(axis)].position;
            if (const auto obstacle = obstacleBetween(tracer, probes_[index].position, next)) {
                const vec3 inCell = (scene.toWorld(*obstacle) - origin_) / spacing - vec3(at);
                probes_[index].edgeWall[axis] = glm::clamp(inCell[axis], 0.0F, 1.0F);
            }
        }
    });
    parallelFor(probes_.size(), [&](std::size_t index) {
        for (int axis = 0; axis < 3; ++axis) {
            cellWalls_[index][axis] = findCellWall(placeOf(index), axis);
        }
        const ivec3 crossed(glm::notEqual(cellWalls_[index], vec3(kNoWall)));
        isAskew_[index] = crossed.x + crossed.y + crossed.z > 1 ? 1 : 0;
    });
}

ivec3 ProbeGrid::placeOf(std::size_t index) const {
    const int flat = static_cast<int>(index);
    return {flat % size_.x, flat / size_.x % size_.y, flat / size_.x / size_.y};
}

std::size_t ProbeGrid::stride(int axis) const {
    return indexOf({axis == 0, axis == 1, axis == 2});
}

std::array<std::size_t, 4> ProbeGrid::edgesOf(ivec3 cell, int axis) const {
    std::array<std::size_t, 4> edges{};
    for (int corner = 0; corner < 4; ++corner) {
        ivec3 at = cell;
        at[(axis + 1) % 3] += corner % 2;
        at[(axis + 2) % 3] += corner / 2;
        edges[corner] = indexOf(glm::min(at, size_ - 1));
    }
    return edges;
}

/// One blocked edge is enough: in the corner of a room, three of the four run outside it.
float ProbeGrid::findCellWall(ivec3 cell, int axis) const {
    float sum = 0;
    float blocked = 0;
    for (const std::size_t edge : edgesOf(cell, axis)) {
        if (probes_[edge].edgeWall[axis] != kNoWall) {
            sum += probes_[edge].edgeWall[axis];
            blocked += 1;
        }
    }
    return blocked > 0 ? sum / blocked : kNoWall;
}

bool ProbeGrid::sees(const VoxelTracer& tracer, vec3 air, std::size_t probe) const {
    const vec3 offset = probes_[probe].position - air;
    const float length = glm::length(offset);
    return length == 0 || !tracer.trace(air, offset / length, length);
}

std::optional<std::size_t> ProbeGrid::nearestSeen(const VoxelTracer& tracer, vec3 position,
                                                  vec3 air) const {
    const std::size_t likely = nearest(position);
    const ivec3 cell(glm::clamp((position - origin_) / spacing_, vec3(0), vec3(size_) - 1.001F));
    if (isAskew_[indexOf(cell)] == 0) {
        return likely;
    }
    // That one first, and the opposite corner last.
    const ivec3 first = placeOf(likely) - cell;
    for (const int flips : {0, 1, 4, 2, 5, 3, 6, 7}) {
        const std::size_t probe =
            indexOf(cell + (first ^ ivec3(flips & 1, flips >> 1 & 1, flips >> 2)));
        if (sees(tracer, air, probe)) {
            return probe;
        }
    }
    return std::nullopt;
}

std::size_t ProbeGrid::nearest(vec3 position) const {
    const vec3 inGrid = glm::clamp((position - origin_) / spacing_, vec3(0), vec3(size_) - 1.001F);
    ivec3 at(inGrid);
    const vec3 wall = cellWalls_[indexOf(at)];
    const vec3 within = inGrid - vec3(at);
    for (int axis = 0; axis < 3; ++axis) {
        at[axis] += within[axis] > (wall[axis] == kNoWall ? 0.5F : wall[axis]) ? 1 : 0;
    }
    return indexOf(at);
}

}  // namespace salt::kinds::light
