#pragma once

#include <array>
#include <vector>

#include "runtime/shooter/sim/events.hpp"
#include "runtime/shooter/view/actors/gait.hpp"

namespace salt::shooter::view::actors {

/// The nodes that both species have.
struct Chassis {
    explicit Chassis(const Rig& rig);

    int body;
    int head;
    int eye;
    int gun;
    int muzzle;
    std::array<int, 3> plates;
};

/// What a machine's eye says.
struct Signal {
    vec3 colour{0};
    float warning = 0;  ///< rises from 0 to 1 before an attack
};

Signal signalOf(const sim::Enemy& enemy);

/// One posed machine. Its pose is in the world's axes, from Enemy::position.
class Machine {
  public:
    const Pose& pose() const { return pose_; }
    /// These are in the world, and look along their -Z.
    mat4 eye() const { return inWorld(chassis_.eye); }
    mat4 muzzle() const { return inWorld(chassis_.muzzle); }

  protected:
    explicit Machine(const Rig& rig) : pose_(rig), chassis_(rig) {}

    mat4 inWorld(int node) const { return translation(position_) * pose_[node]; }
    /// Places the body, turns the head and the gun to the gaze, and takes off what is shot away.
    void poseChassis(const sim::Enemy& enemy, const mat4& body, vec2 neckReach);

    Pose pose_;

  private:
    Chassis chassis_;
    vec3 position_{0};
};

class Hound : public Machine {
  public:
    /// `rig` must outlive it.
    explicit Hound(const Rig& rig);

    /// `isNew` when it is another machine than in the last call.
    void update(const sim::Enemy& enemy, const Collision& ground, float seconds, bool isNew);
    void feel(const sim::Event& event, const sim::Enemy& enemy);
    const Gait& gait() const { return gait_; }

  private:
    /// The hip, the thigh and the shin of each leg.
    std::array<std::array<int, 3>, 4> joints_{};
    Gait gait_;
};

class Gull : public Machine {
  public:
    static constexpr int kRotors = 4;

    /// `rig` must outlive it.
    explicit Gull(const Rig& rig);

    void update(const sim::Enemy& enemy, float seconds, bool isNew);
    void feel(const sim::Event& event, const sim::Enemy& enemy);

    /// In the world; the rotor turns about its Y.
    mat4 rotor(int index) const { return inWorld(ducts_[index]); }
    float rotorRadius() const { return rotorRadius_; }
    /// 1 while the blades are only a blur, and 0 once they are slow enough to be drawn.
    float blur() const { return blur_; }
    float spin() const { return spin_; }

  private:
    std::array<int, kRotors> ducts_{};
    std::array<int, kRotors> rotors_{};
    float rotorRadius_ = 0;
    float spin_ = 0;
    float blur_ = 1;
    Springs wobble_{.frequency = 11, .damping = 0.3F};  ///< yaw, pitch and roll
};

}  // namespace salt::shooter::view::actors
