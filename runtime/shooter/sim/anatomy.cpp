#include "runtime/shooter/sim/anatomy.hpp"

#include <cmath>
#include <glm/matrix.hpp>

#include "common/math/transform.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

/// Every machine lies within this of its position.
constexpr float kOutermost = 1.4F;  // metres

/// The first t, not below 0, at which `origin + t * direction` is `radius` from zero.
std::optional<float> enterBall(vec3 origin, vec3 direction, float radius) {
    const float a = glm::dot(direction, direction);
    const float b = glm::dot(origin, direction);
    const float discriminant = b * b - a * (glm::dot(origin, origin) - radius * radius);
    if (a == 0 || discriminant < 0) {
        return std::nullopt;
    }
    const float distance = (-b - std::sqrt(discriminant)) / a;
    return distance >= 0 ? std::optional(distance) : std::nullopt;
}

std::optional<float> nearer(std::optional<float> first, std::optional<float> second) {
    return !first || (second && *second < *first) ? second : first;
}

vec3 nearestOnAxis(const Capsule& capsule, vec3 point) {
    const vec3 axis = capsule.to - capsule.from;
    const float along = glm::dot(point - capsule.from, axis) / glm::dot(axis, axis);
    return capsule.from + axis * std::clamp(along, 0.0F, 1.0F);
}

mat3 turnOf(const Enemy& enemy) {
    return {orientation(enemy.yaw, enemy.pitch, enemy.roll)};
}

}  // namespace

std::optional<float> intersect(const Sphere& sphere, vec3 origin, vec3 direction) {
    return enterBall(origin - sphere.centre, direction, sphere.radius);
}

std::optional<float> intersect(const Ellipsoid& ellipsoid, vec3 origin, vec3 direction) {
    return enterBall((origin - ellipsoid.centre) / ellipsoid.radii, direction / ellipsoid.radii, 1);
}

std::optional<float> intersect(const Capsule& capsule, vec3 origin, vec3 direction) {
    const vec3 axis = unitOr(capsule.to - capsule.from, vec3(0, 1, 0));
    const auto across = [&](vec3 vector) { return vector - axis * glm::dot(vector, axis); };
    if (const auto side =
            enterBall(across(origin - capsule.from), across(direction), capsule.radius)) {
        const float along = glm::dot(origin + direction * *side - capsule.from, axis);
        if (along >= 0 && along <= glm::distance(capsule.from, capsule.to)) {
            return side;
        }
    }
    return nearer(enterBall(origin - capsule.from, direction, capsule.radius),
                  enterBall(origin - capsule.to, direction, capsule.radius));
}

vec3 middleOf(const Enemy& enemy) {
    return enemy.position + anatomyOf(enemy.species).hull.centre;
}

vec3 eyeOf(const Enemy& enemy) {
    return enemy.position + turnOf(enemy) * anatomyOf(enemy.species).eye.centre;
}

vec3 muzzleOf(const Enemy& enemy) {
    return enemy.position + turnOf(enemy) * anatomyOf(enemy.species).muzzle;
}

std::optional<BodyHit> castAt(const Enemy& enemy, vec3 origin, vec3 direction, float reach) {
    const vec3 offset = enemy.position - origin;
    if (glm::distance(offset, direction * glm::dot(offset, direction)) > kOutermost) {
        return std::nullopt;
    }
    const Anatomy& anatomy = anatomyOf(enemy.species);
    const mat3 turn = turnOf(enemy);
    const vec3 from = glm::transpose(turn) * -offset;
    const vec3 along = glm::transpose(turn) * direction;

    std::optional<BodyHit> nearest;
    const auto consider = [&](const auto& shape, BodyPart part, const auto& outward) {
        const std::optional<float> distance = intersect(shape, from, along);
        if (distance && *distance < (nearest ? nearest->distance : reach)) {
            nearest = {*distance, turn * unitOr(outward(from + along * *distance), -along), part};
        }
    };
    consider(anatomy.eye, BodyPart::Eye, [&](vec3 point) { return point - anatomy.eye.centre; });
    consider(anatomy.hull, BodyPart::Hull, [&](vec3 point) {
        return (point - anatomy.hull.centre) / (anatomy.hull.radii * anatomy.hull.radii);
    });
    for (const Capsule& limb : anatomy.limbs) {
        consider(limb, BodyPart::Limb,
                 [&](vec3 point) { return point - nearestOnAxis(limb, point); });
    }
    return nearest;
}

}  // namespace salt::shooter::sim
