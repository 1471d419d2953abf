#pragma once

#include "common/core/value.hpp"
#include "common/math/vectors.hpp"

namespace salt::inline cache {

/// An upright box or cylinder, which may be as small as a point.
struct Region {
    vec3 centre{0};
    vec3 size{0};
    float yaw = 0;
    bool round = false;  ///< its diameter is size.x

    /// `point` itself, if that is inside.
    vec3 nearest(vec3 point) const;
    /// The distance to an upright line of this height; 0 if any of it is inside.
    float gapTo(vec3 foot, float height) const;
    /// Where each of `shares` is from -1 to 1, across the box round it.
    vec3 pointAt(vec3 shares) const;
};

Value toValue(const Region& region);
Region readRegion(const Value& value);

}  // namespace salt::inline cache
