#pragma once

#include <functional>
#include <vector>

#include "baker/kit/geometry/mesh.hpp"
#include "common/math/random.hpp"

namespace salt::inline kit::geometry {

/// Smooth value noise in [-1, 1] with features about a unit apart.
float noise(vec3 point, std::uint32_t seed);

using Deformation = std::function<vec3(vec3)>;
/// Moves each vertex and turns its normal with the surface, so hard edges stay hard.
Mesh deformed(Mesh mesh, const Deformation& deformation);

struct Dent {
    vec3 centre{0};
    float radius = 0.3F;
    vec3 push{0};  ///< how far the centre moves
};

/// `count` dents centred inside `region`, each with a radius and a push between 40% and all of
/// the given ones.
std::vector<Dent> scatterDents(Random& random, int count, const Bounds& region, float radius,
                               vec3 push);
/// The dents' pushes add up, each falling off as (1 - d²)², where d is 1 at its radius.
vec3 dentOffset(const std::vector<Dent>& dents, vec3 point);
Mesh dented(Mesh mesh, const std::vector<Dent>& dents);

}  // namespace salt::inline kit::geometry
