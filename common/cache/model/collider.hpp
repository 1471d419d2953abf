#pragma once

#include <cstdint>

#include "common/core/value.hpp"
#include "common/math/vectors.hpp"

namespace salt::inline cache {

/// What something sounds like underfoot and how it answers a bullet.
enum class SurfaceType : std::uint8_t {
    Concrete,
    Metal,
    Wood,
    Soft,
    Glass,
    Water,
    ChainLink,  ///< stops bodies, but not bullets or sight
    Ladder,     ///< can be climbed
};

/// Axis-aligned, in a model's own space or, in a level, in the world's.
struct Collider {
    Bounds box;
    SurfaceType surface = SurfaceType::Concrete;
};

/// In the order of the enumeration.
const std::vector<std::string>& surfaceTypeNames();
SurfaceType readSurfaceType(const Value& name);

Value toValue(const Collider& collider);
Collider readCollider(const Value& value);

}  // namespace salt::inline cache
