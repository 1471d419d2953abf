#pragma once

#include <array>
#include <optional>

#include "runtime/shooter/sim/enemy.hpp"

// The shapes that bullets meet, which the models are built to fill. They are in a machine's own
// space: metres from Enemy::position, +X to its right, +Y up, -Z ahead.
namespace salt::shooter::sim {

struct Sphere {
    vec3 centre{0};
    float radius = 0;
};

struct Capsule {
    vec3 from{0};
    vec3 to{0};
    float radius = 0;
};

struct Ellipsoid {
    vec3 centre{0};
    vec3 radii{0};
};

struct Anatomy {
    Ellipsoid hull;
    Sphere eye;                    ///< the weak point
    std::array<Capsule, 4> limbs;  ///< legs, or rotor arms
    vec3 muzzle{0};
};

constexpr Anatomy kHoundAnatomy{
    .hull = {{0, 0.74F, 0}, {0.27F, 0.26F, 0.62F}},
    .eye = {{0, 0.82F, -0.68F}, 0.16F},
    .limbs = {{{{-0.24F, 0.66F, -0.4F}, {-0.26F, 0.08F, -0.4F}, 0.09F},
               {{0.24F, 0.66F, -0.4F}, {0.26F, 0.08F, -0.4F}, 0.09F},
               {{-0.24F, 0.66F, 0.42F}, {-0.26F, 0.08F, 0.46F}, 0.09F},
               {{0.24F, 0.66F, 0.42F}, {0.26F, 0.08F, 0.46F}, 0.09F}}},
    .muzzle = {0, 1.06F, -0.5F},
};

constexpr Anatomy kGullAnatomy{
    .hull = {{0, 0, 0}, {0.27F, 0.2F, 0.44F}},
    .eye = {{0, -0.08F, -0.4F}, 0.15F},
    .limbs = {{{{-0.15F, 0.04F, -0.15F}, {-0.55F, 0.08F, -0.48F}, 0.14F},
               {{0.15F, 0.04F, -0.15F}, {0.55F, 0.08F, -0.48F}, 0.14F},
               {{-0.15F, 0.04F, 0.15F}, {-0.55F, 0.08F, 0.48F}, 0.14F},
               {{0.15F, 0.04F, 0.15F}, {0.55F, 0.08F, 0.48F}, 0.14F}}},
    .muzzle = {0, -0.26F, -0.36F},
};

inline const Anatomy& anatomyOf(Species species) {
    return species == Species::Hound ? kHoundAnatomy : kGullAnatomy;
}

/// How far along the unit `direction` a ray from outside first meets the shape.
std::optional<float> intersect(const Sphere& sphere, vec3 origin, vec3 direction);
std::optional<float> intersect(const Capsule& capsule, vec3 origin, vec3 direction);
std::optional<float> intersect(const Ellipsoid& ellipsoid, vec3 origin, vec3 direction);

// In the world.
vec3 middleOf(const Enemy& enemy);
vec3 eyeOf(const Enemy& enemy);
vec3 muzzleOf(const Enemy& enemy);

enum class BodyPart : std::uint8_t { Hull, Eye, Limb };

struct BodyHit {
    float distance = 0;
    vec3 normal{0};
    BodyPart part = BodyPart::Hull;
};

std::optional<BodyHit> castAt(const Enemy& enemy, vec3 origin, vec3 direction, float reach);

}  // namespace salt::shooter::sim
