#pragma once

#include <array>
#include <vector>

#include "runtime/shooter/sim/events.hpp"
#include "runtime/shooter/sim/state.hpp"
#include "runtime/shooter/view/actors/rig.hpp"
#include "runtime/shooter/view/actors/spring.hpp"

namespace salt::shooter::view::actors {

/// A position and a turn that can be added and blended.
struct Placement {
    vec3 position{0};
    vec3 angles{0};  ///< yaw, pitch and roll

    mat4 matrix() const {
        return translation(position) * orientation(angles.x, angles.y, angles.z);
    }
};

struct Keyframe {
    float at = 0;  ///< a value of Rifle::progress
    Placement placement;
};

/// Poses the rifle and the hands. Both models are in the rifle's space.
class FirstPerson {
  public:
    /// The rigs must outlive it.
    FirstPerson(const Rig& rifle, const Rig& hands);

    void update(const sim::State& state, const sim::Events& events, float seconds);

    /// From the rifle's space to the eye's.
    const mat4& transform() const { return transform_; }
    const Pose& rifle() const { return rifle_; }
    const Pose& hands() const { return hands_; }

    /// These three go from a point of the rifle, with -Z along the barrel, to the eye's space.
    mat4 muzzle() const { return transform_ * rifle_[muzzle_]; }
    mat4 port() const { return transform_ * rifle_[port_]; }
    mat4 sight() const { return transform_ * rifle_[sight_]; }
    float sightRadius() const { return sightRadius_; }

  private:
    /// Where the keyframes want the rifle, as an offset from its stance, and the left hand.
    struct Keyed {
        Placement rifle;
        Placement hand;
    };

    void feelMotion(const sim::Player& player);
    void feelEvent(const sim::Event& event);
    void advanceSprings(const sim::Player& player, const sim::Events& events, float seconds);
    void followKeyframes(const sim::Rifle& rifle, float seconds);
    Placement stance(const sim::State& state) const;
    Placement unsteadiness(const sim::State& state) const;
    void poseRifle(const sim::Rifle& rifle);
    void poseHands(const sim::Progress& progress);

    Pose rifle_;
    Pose hands_;
    int muzzle_;
    int port_;
    int sight_;
    int bolt_;
    int trigger_;
    int magazine_;
    int round_;
    int leftHand_;
    int cutter_;
    int cutterBar_;
    std::array<int, 2> forearms_;
    std::array<int, 3> fingerJoints_{};
    std::array<float, 3> fingerPulls_{};
    float sightRadius_;
    float boltTravel_;
    Placement aimed_;
    Placement onForegrip_;
    mat4 magazineInHand_{1};
    std::vector<Keyframe> reloadHand_;
    std::vector<Keyframe> emptyReloadHand_;

    // The nine springs.
    Springs shift_{.frequency = 13, .damping = 0.6F};  ///< metres in the eye's space
    Springs lean_{.frequency = 12, .damping = 0.62F};  ///< yaw, pitch and roll
    Springs kick_{.frequency = 34, .damping = 0.55F};  ///< metres back, pitch and roll

    bool started_ = false;
    sim::Player before_;
    sim::Handling handling_ = sim::Handling::Ready;
    Keyed keyed_;
    /// What was left of an action that another broke off; it dies away.
    Keyed leftOver_;
    float clock_ = 0;
    float pace_ = 0;      ///< metres a second, smoothed
    float crouched_ = 0;  ///< this and the rest run from 0 to 1
    float reaching_ = 0;
    float stowed_ = 0;
    float fingerOn_ = 0;
    mat4 transform_{1};
};

}  // namespace salt::shooter::view::actors
