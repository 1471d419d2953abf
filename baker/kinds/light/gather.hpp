#pragma once

#include <array>
#include <functional>
#include <vector>

#include "baker/kinds/light/probe_grid.hpp"
#include "common/cache/model/fittings.hpp"

namespace salt::kinds::light {

/// The light at a point, to the first order of spherical harmonics.
struct ProbeLight {
    vec3 mean{0};
    /// How much more a surface gets for facing along x, y and z.
    std::array<vec3, 3> gradient{vec3(0), vec3(0), vec3(0)};
    float sky = 0;            ///< the share of the upper hemisphere that is open
    bool isBorrowed = false;  ///< the probe is shut in, and has its neighbours' light

    /// The radiance of a white matt surface.
    vec3 toward(vec3 normal) const;
    /// Light from one direction, with its share of the whole sphere already multiplied in.
    void add(vec3 direction, vec3 light);
    void add(const ProbeLight& other, float weight);
};

struct Lighting {
    vec3 sunDirection{0, 1, 0};
    vec3 sunColour{0};
    /// The radiance that arrives from outside the volume, without the sun.
    std::function<vec3(vec3 direction)> surroundings;
    std::vector<Lamp> lamps;
    int rays = 64;  ///< from each probe, in the last pass
    int bounces = 3;
    /// Whether a place is inside something that no one can enter, such as a closed container.
    std::function<bool(vec3 position)> isSealed = [](vec3) { return false; };
    /// On a slope the nearest probe is often a buried one, so those get light for every bounce.
    bool hasSlopes = false;
    /// Where lamps carry the scene their shadows are softened, since a voxel's would be a blot.
    bool isDark = false;
};

/// The sky, the lamps and all bounced light at each probe. Direct sun is the runtime's to add.
std::vector<ProbeLight> gatherLight(const VoxelScene& scene, const VoxelTracer& tracer,
                                    const ProbeGrid& grid, const Lighting& lighting);

}  // namespace salt::kinds::light
