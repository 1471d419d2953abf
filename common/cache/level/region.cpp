#include "common/cache/level/region.hpp"

#include <algorithm>

#include "common/math/exact.hpp"

namespace salt::inline cache {
namespace {

constexpr float kLargest = 100'000;  // metres

vec3 yawed(vec3 offset, float yaw) {
    if (yaw == 0) {
        return offset;
    }
    const float sine = exact::sin(yaw);
    const float cosine = exact::cos(yaw);
    return {offset.x * cosine + offset.z * sine, offset.y, offset.z * cosine - offset.x * sine};
}

}  // namespace

vec3 Region::nearest(vec3 point) const {
    const vec3 half = size / 2.0F;
    const vec3 local = yawed(point - centre, -yaw);
    vec3 inside = glm::clamp(local, -half, half);
    if (const float out = glm::length(vec2(local.x, local.z)); round && out > half.x) {
        inside = {local.x * half.x / out, inside.y, local.z * half.x / out};
    }
    return inside == local ? point : centre + yawed(inside, yaw);
}

float Region::gapTo(vec3 foot, float height) const {
    const vec3 point(foot.x, std::clamp(centre.y, foot.y, foot.y + height), foot.z);
    return glm::distance(nearest(point), point);
}

vec3 Region::pointAt(vec3 shares) const {
    return nearest(centre + yawed(shares * size / 2.0F, yaw));
}

Value toValue(const Region& region) {
    return Value::table({{"centre", region.centre},
                         {"size", region.size},
                         {"yaw", region.yaw},
                         {"round", region.round}});
}

Region readRegion(const Value& value) {
    const Region region{value["centre"].vec3(), glm::abs(value["size"].vec3()),
                        value["yaw"].number(), value["round"].flag()};
    if (glm::length(region.centre) > kLargest || glm::length(region.size) > kLargest ||
        std::abs(region.yaw) > 2 * kTau) {
        value.fail("a region is too large, too far off or turned too far");
    }
    return region;
}

}  // namespace salt::inline cache
