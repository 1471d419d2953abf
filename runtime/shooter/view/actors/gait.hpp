#pragma once

#include <array>

#include "common/cache/collision/collision.hpp"
#include "runtime/shooter/sim/enemy.hpp"
#include "runtime/shooter/view/actors/rig.hpp"
#include "runtime/shooter/view/actors/spring.hpp"

namespace salt::shooter::view::actors {

/// A leg of three joints: the hip rolls about Z, and the thigh and the shin pitch about X.
struct Leg {
    vec3 hip{0};      ///< in the body's space
    float out = 0;    ///< along the hip's X to the thigh's pivot
    float thigh = 0;  ///< lengths
    float shin = 0;
    float knee = 1;  ///< 1 if it points ahead, -1 if back
    vec3 home{0};    ///< where the foot rests, from Enemy::position
};

/// In the body's space. The thigh and the shin hang along their -Y.
struct LegPose {
    mat4 hip{1};
    mat4 thigh{1};
    mat4 shin{1};
};

/// Puts the end of the shin at `foot`, in the body's space, or else as near as it reaches.
LegPose solveLeg(const Leg& leg, vec3 foot);

/// Front left, front right, hind left, hind right.
using Legs = std::array<Leg, 4>;

/// Where a hound's feet and body are, in the world. It follows the simulation and never steers it.
class Gait {
  public:
    /// `rideHeight` is of the body above level ground, at rest.
    Gait(const Legs& legs, float rideHeight) : legs_(legs), rideHeight_(rideHeight) {}

    /// Stands square where the hound is.
    void restart(const sim::Enemy& hound, const Collision& ground);
    void update(const sim::Enemy& hound, const Collision& ground, float seconds);
    /// A velocity of (height, pitch, roll).
    void jolt(vec3 impulse) { carriage_.velocity += impulse; }

    const Legs& legs() const { return legs_; }
    mat4 body() const;
    vec3 foot(int leg) const { return feet_[leg].position; }
    bool isPlanted(int leg) const;

  private:
    struct Foot {
        vec3 position{0};
        vec3 liftedFrom{0};
        float support = 0;  ///< the height of the ground that it stands or will stand on
    };
    /// Two feet, diagonally opposite.
    struct Pair {
        std::array<int, 2> legs{};
        float swing = 1;  ///< 0 to 1 through a step; 1 while planted
        float rate = 0;   ///< of `swing`, a second
    };

    vec3 homeOf(int leg) const;
    vec3 driftOf(int leg) const;
    vec3 landingOf(int leg, float secondsAway) const;
    vec3 footing(vec3 wish, int leg, const Collision& ground) const;
    float lagOf(const Pair& pair) const;
    float timeLeftTo(const Pair& pair) const;
    bool isOverstretched(const Pair& pair) const;
    void lift(Pair& pair, float swing);
    void swing(Pair& pair, const Pair& other, const Collision& ground, float seconds);
    void step(const sim::Enemy& hound, const Collision& ground, float seconds);
    void carry(const sim::Enemy& hound, float seconds);
    void fly(const sim::Enemy& hound, vec3 travel, float seconds);

    Legs legs_;
    float rideHeight_;
    vec3 position_{0};
    float yaw_ = 0;
    vec3 velocity_{0};
    float turnRate_ = 0;
    bool airborne_ = false;
    std::array<Foot, 4> feet_{};
    std::array<Pair, 2> pairs_ = {{{.legs = {0, 3}}, {.legs = {1, 2}}}};
    /// The body's height in the world, its pitch and its roll.
    Springs carriage_{.frequency = 22, .damping = 0.7F};
};

}  // namespace salt::shooter::view::actors
