#pragma once

#include <cstdint>
#include <memory>
#include <string>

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
    Gravel,
};

struct ColliderShape;

/// In a model's own space or, in a level, in the world's. collision/shapes.hpp makes and moves
/// them.
struct Collider {
    /// The collider itself, unless it has a `shape`: then, its bounds.
    Bounds box;
    SurfaceType surface = SurfaceType::Concrete;
    /// A turned box, a slope or triangles; null for an upright box.
    std::shared_ptr<const ColliderShape> shape;
    /// In a level, whose it is, as a message names it: "placement 'shed.2'", "barrier 'north'",
    /// "the terrain". It may be empty.
    std::string owner;
};

/// In the order of the enumeration.
const std::vector<std::string>& surfaceTypeNames();
SurfaceType readSurfaceType(const Value& name);

}  // namespace salt::inline cache
