#include "baker/kinds/mesh/sway_keys.hpp"

#include <algorithm>
#include <cmath>

#include "baker/kinds/mesh/shapes.hpp"
#include "common/cache/model/sway.hpp"
#include "common/core/error.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace geometry;

constexpr int kBends = 6;
constexpr int kRipples = 16;
/// A shape with more has enough already.
constexpr std::size_t kMostTrianglesToCut = 2000;

vec3 spanOf(const Value& sway) {
    const vec3 span = sway["to"].vec3() - sway["from"].vec3();
    if (glm::length(span) < 1e-3F) {
        fail("a sway's 'from' and 'to' are one point");
    }
    return span;
}

}  // namespace

Param swayTable() {
    const Schema keys = {
        param::vector("from", {0, 0, 0}, -kReach, kReach, "where it is held"),
        param::vector("to", {0, 1, 0}, -kReach, kReach, "its free end").required(),
        param::number("reach", 0.2, 0, kFarthestSway,
                      "metres that a fresh breeze moves that end; a fifth of its length if absent")
            .optional(),
        param::number("period", 1.5, 0.2, 30, "seconds"),
        param::number("flutter", 0, 0, 1, "0 bends as a reed does, and 1 ripples as a flag")};
    return param::table("sway", keys, "moves it in the wind; it then has no colliders").optional();
}

PartList swayingBy(const PartList& parts, const Value& sway, const mat4& frame) {
    const vec3 from = transformPoint(frame, sway["from"].vec3());
    const vec3 span = transformDirection(frame, spanOf(sway));
    const float most = sway.has("reach") ? sway["reach"].number() : glm::length(span) / 5;
    const float flutter = sway["flutter"].number();
    // A stem stays stiff near its root, and cloth does not.
    const auto reach = [=](vec3 point) {
        const float along =
            std::clamp(glm::dot(point - from, span) / glm::dot(span, span), 0.0F, 1.2F);
        return most * along * glm::mix(along, 1.0F, flutter);
    };
    return parts.swaying({reach, {sway["period"].number(), flutter}});
}

Mesh pliant(Mesh shape, const Value& sway, const mat4& placing) {
    const vec3 span = spanOf(sway);
    const vec3 normal = glm::normalize(span) * mat3(placing);
    const float start = glm::dot(glm::normalize(span), sway["from"].vec3() - vec3(placing[3]));
    const int cuts = sway["flutter"].number() > 0 ? kRipples : kBends;
    for (int cut = 0; cut < cuts && shape.triangleCount() < kMostTrianglesToCut; ++cut) {
        const float share = static_cast<float>(cut) / static_cast<float>(cuts);
        shape = slicedAt(shape, normal, start + share * glm::length(span));
    }
    return shape;
}

}  // namespace salt::kinds::mesh
