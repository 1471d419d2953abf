#include "baker/kinds/light/gather.hpp"

#include "baker/base/parallel.hpp"
#include "common/math/exact.hpp"
#include "common/math/random.hpp"
#include "common/math/transform.hpp"

namespace salt::kinds::light {
namespace {

using Lights = std::vector<ProbeLight>;

/// Neighbours use different fans, so that blending them adds up their rays.
constexpr int kFanCount = 27;
/// Earlier bounces, and probes far from any surface, are blurred anyway.
constexpr int kSparseDivisor = 4;
constexpr float kOpenAir = 1.6F;       // metres
constexpr float kLampHousing = 0.45F;  // metres round a lamp that do not shade it
/// Of a lamp's light, for each of four points round it that is seen: a post may hide some.
constexpr float kRimShare = 0.4F;
/// A probe that sees no farther than this all round some axis is inside a barrel or a girder.
constexpr float kCavity = 1.6F;  // metres

struct Ray {
    vec3 direction;
    vec3 surroundings;
};

/// Directions spread evenly on a Fibonacci spiral. They come in opposite pairs, so even light gives
/// no gradient.
std::vector<Ray> makeFan(int count, Random& random, const Lighting& lighting) {
    constexpr float kGoldenAngle = 2.39996323F;
    const vec3 axis = random.direction();
    const mat4 turn = rotation(axis, random.range(0, kTau));
    std::vector<Ray> fan;
    const int pairs = count / 2;
    for (int pair = 0; pair < pairs; ++pair) {
        const float height = (static_cast<float>(pair) + 0.5F) / static_cast<float>(pairs);
        const vec3 direction = transformDirection(
            turn, lookDirection(static_cast<float>(pair) * kGoldenAngle, exact::asin(height)));
        fan.push_back({direction, lighting.surroundings(direction)});
        fan.push_back({-direction, lighting.surroundings(-direction)});
    }
    return fan;
}

class Gatherer {
  public:
    Gatherer(const VoxelScene& scene, const VoxelTracer& tracer, const ProbeGrid& grid,
             const Lighting& lighting)
        : scene_(scene),
          tracer_(tracer),
          grid_(grid),
          lighting_(lighting),
          lamps_(grid.probes().size()),
          previous_(lamps_.size()),
          sealed_(lamps_.size()) {}

    Lights run() {
        parallelFor(lamps_.size(), [&](std::size_t index) {
            sealed_[index] =
                lighting_.isSealed(scene_.toWorld(grid_.probes()[index].position)) ? 1 : 0;
            lightByLamps(index);
        });
        enclosed_ = sealed_;
        previous_ = lamps_;
        for (int bounce = 1; bounce <= lighting_.bounces; ++bounce) {
            const bool isLast = bounce == lighting_.bounces;
            Lights lights = gatherPass(lighting_.rays / (isLast ? 1 : kSparseDivisor), bounce);
            for (int axis = 0; axis < 3; ++axis) {
                lights = blurAlong(lights, axis);
            }
            for (std::size_t index = 0; index < lights.size(); ++index) {
                lights[index].add(lamps_[index], 1);
            }
            previous_ = std::move(lights);
            if (lighting_.hasSlopes) {
                fillEnclosed();
            }
        }
        const std::vector<std::uint8_t> shutIn = enclosed_;
        // Twice, to reach the probes that meet free ones only across an edge.
        enclosed_ = fillEnclosed();
        enclosed_ = fillEnclosed();
        if (lighting_.hasSlopes) {
            fillEnclosed();  // and across a corner
        }
        for (std::size_t index = 0; index < shutIn.size(); ++index) {
            previous_[index].isBorrowed = shutIn[index] != 0;
        }
        return std::move(previous_);
    }

  private:
    /// Of a lamp, from a point in voxels.
    float shareSeen(vec3 start, vec3 direction, float distance) const {
        const float reach = (distance - kLampHousing) / scene_.voxelSize();
        if (!lighting_.isDark) {
            return tracer_.trace(start, direction, reach) ? 0 : 1;
        }
        const vec3 side = glm::normalize(
            glm::cross(direction, std::abs(direction.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0)));
        const vec3 above = glm::cross(side, direction);
        float seen = 0;
        for (const vec3 rim : {side, -side, above, -above}) {
            const vec3 toRim = glm::normalize(direction * distance + rim * kLampHousing);
            seen += tracer_.trace(start, toRim, reach) ? 0 : kRimShare;
        }
        return glm::min(seen, 1.0F);
    }

    void lightByLamps(std::size_t index) {
        const vec3 start = grid_.probes()[index].position;
        for (const Lamp& lamp : lighting_.lamps) {
            const vec3 offset = lamp.position - scene_.toWorld(start);
            const float distance = glm::length(offset);
            if (distance >= lamp.range || distance == 0) {
                continue;
            }
            const vec3 direction = offset / distance;
            const float edge = exact::cos(lamp.cone);
            const float beam = lamp.cone >= kPi
                                   ? 1
                                   : glm::smoothstep(edge, (edge + 1) / 2 + 1e-4F,
                                                     glm::dot(-direction, lamp.direction));
            const float seen = beam == 0 ? 0 : shareSeen(start, direction, distance);
            const float reach = distance / lamp.range;
            const float window = 1 - reach * reach * reach * reach;
            // A probe stands for a whole cell, so it may not take the peak right beside a lamp.
            const float falloff = window * window / glm::max(distance * distance, 1.0F);
            lamps_[index].add(direction,
                              lamp.colour * (lamp.intensity * beam * seen * falloff / (3 * kPi)));
        }
    }

    vec3 radianceOf(const VoxelHit& hit) const {
        const vec3 normal = hit.normal;
        const vec3 outside = vec3(hit.voxel + hit.normal) + 0.5F;
        const auto probe = grid_.nearestSeen(tracer_, scene_.toWorld(outside), outside);
        vec3 light = probe ? previous_[*probe].toward(normal) : vec3(0);
        const float facing = glm::dot(normal, lighting_.sunDirection);
        if (facing > 0 && !tracer_.trace(outside, lighting_.sunDirection)) {
            light += lighting_.sunColour * (facing / kPi);
        }
        return light * scene_.albedo(hit.voxel);
    }

    ProbeLight gatherAt(std::size_t index, const std::vector<Ray>& fan) {
        const ProbeGrid::Probe& probe = grid_.probes()[index];
        const float share = 1 / static_cast<float>(fan.size());
        ProbeLight light;
        vec3 farthest(0);  // round each axis
        for (const Ray& ray : fan) {
            const std::optional<VoxelHit> hit = tracer_.trace(probe.position, ray.direction);
            light.add(ray.direction, (hit ? radianceOf(*hit) : ray.surroundings) * share);
            light.sky += !hit && ray.direction.y > 0 ? 2 * share : 0;
            const float seen = hit ? hit->distance * scene_.voxelSize() : kCavity;
            farthest = glm::max(farthest, seen * glm::step(glm::abs(ray.direction), vec3(0.6F)));
        }
        // A sparse fan may miss the way out.
        const bool shutIn = glm::min(farthest.x, glm::min(farthest.y, farthest.z)) < kCavity;
        enclosed_[index] = shutIn && std::ssize(fan) >= lighting_.rays - 1 ? 1 : 0;
        return light;
    }

    Lights gatherPass(int rays, std::uint32_t seed) {
        Random random(seed);
        std::vector<std::vector<Ray>> dense;
        std::vector<std::vector<Ray>> sparse;
        for (int fan = 0; fan < kFanCount; ++fan) {
            dense.push_back(makeFan(glm::max(rays, 4), random, lighting_));
            sparse.push_back(makeFan(glm::max(rays / kSparseDivisor, 4), random, lighting_));
        }
        const float brick = scene_.voxelSize() * VoxelVolume::kBrickSide;
        Lights lights(previous_.size());
        parallelFor(lights.size(), [&](std::size_t index) {
            const ivec3 phase = grid_.placeOf(index) % 3;
            const int clearance = tracer_.clearance(ivec3(grid_.probes()[index].position));
            const auto& fans = static_cast<float>(clearance) * brick > kOpenAir ? sparse : dense;
            if (enclosed_[index] == 0) {
                lights[index] = gatherAt(index, fans[phase.x + 3 * phase.y + 9 * phase.z]);
            }
        });
        return lights;
    }

    /// Averages each probe with the two beside it, unless a wall parts them. Along y it is gentler,
    /// as light changes fastest with height.
    Lights blurAlong(const Lights& lights, int axis) const {
        const float weight = axis == 1 ? 0.15F : 0.3F;
        const std::size_t stride = grid_.stride(axis);
        Lights blurred = lights;
        for (std::size_t index = 0; index < lights.size(); ++index) {
            if (grid_.placeOf(index)[axis] + 1 < grid_.size()[axis] &&
                grid_.probes()[index].edgeWall[axis] == ProbeGrid::kNoWall) {
                ProbeLight difference = lights[index + stride];
                difference.add(lights[index], -1);
                blurred[index].add(difference, weight);
                blurred[index + stride].add(difference, -weight);
            }
        }
        return blurred;
    }

    /// A probe shut inside a prop would blot its surroundings, so it takes its free neighbours'
    /// light. A cavity may be a nook of a dark room, so there the darkest counts most.
    /// Returns which probes have no free neighbour.
    std::vector<std::uint8_t> fillEnclosed() {
        std::vector<std::uint8_t> stillEnclosed = enclosed_;
        for (std::size_t index = 0; index < previous_.size(); ++index) {
            ProbeLight sum;
            float total = 0;
            for (int side = 0; side < 6 && enclosed_[index] != 0; ++side) {
                ivec3 at = grid_.placeOf(index);
                at[side / 2] += side % 2 * 2 - 1;
                const std::size_t other = grid_.indexOf(glm::clamp(at, ivec3(0), grid_.size() - 1));
                if (enclosed_[other] == 0) {
                    const float weight =
                        sealed_[index] != 0 ? 1 : 1 / (previous_[other].mean.g + 1e-9F);
                    sum.add(previous_[other], weight);
                    total += weight;
                }
            }
            if (total > 0) {
                previous_[index] = {};
                previous_[index].add(sum, 1 / total);
                stillEnclosed[index] = 0;
            }
        }
        return stillEnclosed;
    }

    const VoxelScene& scene_;
    const VoxelTracer& tracer_;
    const ProbeGrid& grid_;
    const Lighting& lighting_;
    Lights lamps_;
    Lights previous_;
    std::vector<std::uint8_t> sealed_;
    std::vector<std::uint8_t> enclosed_;  ///< sealed, or found to be in a cavity
};

}  // namespace

vec3 ProbeLight::toward(vec3 normal) const {
    return glm::max(mean + gradient[0] * normal.x + gradient[1] * normal.y + gradient[2] * normal.z,
                    0.0F);
}

void ProbeLight::add(vec3 direction, vec3 light) {
    mean += light;
    for (int axis = 0; axis < 3; ++axis) {
        gradient[axis] += light * (2 * direction[axis]);
    }
}

void ProbeLight::add(const ProbeLight& other, float weight) {
    mean += other.mean * weight;
    for (int axis = 0; axis < 3; ++axis) {
        gradient[axis] += other.gradient[axis] * weight;
    }
    sky += other.sky * weight;
}

std::vector<ProbeLight> gatherLight(const VoxelScene& scene, const VoxelTracer& tracer,
                                    const ProbeGrid& grid, const Lighting& lighting) {
    return Gatherer(scene, tracer, grid, lighting).run();
}

}  // namespace salt::kinds::light
