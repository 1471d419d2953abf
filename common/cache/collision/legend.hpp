#pragma once

#include <array>
#include <string_view>

#include "common/cache/collision/shapes.hpp"

// The colours in which saltbake and saltplay show colliders and walkable ground, as encoded sRGB.
namespace salt::inline cache {

struct Swatch {
    std::string_view name;
    vec3 colour;
};

/// By ShapeKind, and then what stops bodies but not shots.
constexpr std::array<Swatch, 4> kColliderSwatches = {{{"box", {0.42F, 0.62F, 0.95F}},
                                                      {"slope", {0.98F, 0.82F, 0.3F}},
                                                      {"mesh", {0.8F, 0.55F, 0.95F}},
                                                      {"shots pass", {0.4F, 0.92F, 0.92F}}}};
constexpr Swatch kReachable{"reachable", {0.3F, 0.8F, 0.36F}};
constexpr Swatch kUnreachable{"unreachable", {0.92F, 0.3F, 0.22F}};

inline ShapeKind kindOf(const Collider& collider) {
    return collider.shape ? collider.shape->kind : ShapeKind::Box;
}

inline bool letsShotsPass(const Collider& collider) {
    return collider.surface == SurfaceType::ChainLink || collider.surface == SurfaceType::Ladder;
}

inline vec3 colourOf(const Collider& collider) {
    return kColliderSwatches[letsShotsPass(collider) ? 3 : static_cast<int>(kindOf(collider))]
        .colour;
}

}  // namespace salt::inline cache
