#include "runtime/shooter/view/actors/machines.hpp"

#include <algorithm>
#include <string>

#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::view::actors {
namespace {

using sim::Action;
using sim::Awareness;
using sim::EventType;

constexpr vec3 kCalm(0.1F, 0.7F, 1);
constexpr vec3 kWary(1, 0.45F, 0.03F);
constexpr vec3 kHostile(1, 0.045F, 0.02F);
constexpr vec3 kWhiteHot(3.2F, 1, 0.5F);

/// The health at which each plate is lost.
constexpr std::array<float, 3> kPlateLost = {0.7F, 0.45F, 0.2F};
constexpr std::array<const char*, 4> kLegNames = {"front_left", "front_right", "hind_left",
                                                  "hind_right"};

// Yaw and pitch.
constexpr vec2 kHoundNeck(radians(42), radians(28));
constexpr vec2 kGullNeck(radians(60), radians(70));
constexpr vec2 kGunReach(kPi, radians(70));

Legs measureLegs(const Rig& rig) {
    const vec3 body = rig.restPosition(rig.node("body"));
    Legs legs;
    for (std::size_t index = 0; index < legs.size(); ++index) {
        const auto place = [&](const char* joint) {
            return rig.restPosition(rig.node(std::string(kLegNames[index]) + joint));
        };
        legs[index] = {.hip = place("_hip") - body,
                       .out = place("_thigh").x - place("_hip").x,
                       .thigh = glm::distance(place("_thigh"), place("_shin")),
                       .shin = glm::distance(place("_shin"), place("_foot")),
                       .knee = place("_shin").z < place("_thigh").z ? 1.0F : -1.0F,
                       .home = place("_foot")};
    }
    return legs;
}

bool isHit(const sim::Event& event) {
    return event.type == EventType::EnemyHit || event.type == EventType::WeakPointHit;
}

/// The pitch and roll by which a blow tips a machine away from where it landed.
vec2 tipOf(const sim::Event& hit, const sim::Enemy& enemy) {
    const vec3 normal = transformDirection(orientation(-enemy.yaw), hit.direction);
    return vec2(-normal.z, normal.x) * (0.6F + 2 * hit.strength);
}

}  // namespace

Signal signalOf(const sim::Enemy& enemy) {
    if (enemy.action == Action::Wreck) {
        // Its lamps smoulder, and go out.
        return {kWary * (0.25F * std::exp(-enemy.actionTime / 2))};
    }
    if (enemy.action == Action::Charge || enemy.action == Action::Coil) {
        const float warning = enemy.progress();
        // A lunge is told from a burst by its strobe.
        const bool dark = enemy.action == Action::Coil && std::sin(enemy.actionTime * 38) < -0.3F;
        return {glm::mix(kHostile * 1.6F, kWhiteHot, warning * warning) * (dark ? 0.3F : 1),
                warning};
    }
    if (enemy.action == Action::Burst || enemy.action == Action::Lunge) {
        return {kHostile * 2.0F};
    }
    if (enemy.action == Action::Stagger || enemy.action == Action::Dying) {
        const float stutter = std::sin(enemy.actionTime * 47) * std::sin(enemy.actionTime * 19);
        return {kHostile * (stutter > 0 ? 1 : 0.08F)};
    }
    return {enemy.awareness == Awareness::Patrol   ? kCalm
            : enemy.awareness == Awareness::Engage ? kHostile
                                                   : kWary};
}

Chassis::Chassis(const Rig& rig)
    : body(rig.node("body")),
      head(rig.node("head")),
      eye(rig.node("eye")),
      gun(rig.node("gun")),
      muzzle(rig.node("muzzle")),
      plates{rig.node("plate_0"), rig.node("plate_1"), rig.node("plate_2")} {}

void Machine::poseChassis(const sim::Enemy& enemy, const mat4& body, vec2 neckReach) {
    constexpr float kRecoil = 0.06F;       // metres
    constexpr float kRecoilTime = 0.11F;   // seconds
    constexpr vec2 kSlump(0.35F, -0.45F);  // yaw and pitch
    position_ = enemy.position;
    pose_.reset();
    pose_.set(chassis_.body, body);
    const float limp = enemy.action == Action::Dying ? smootherstep(0, 0.5F, enemy.actionTime) : 0;
    const vec2 gaze =
        glm::mix(sim::anglesOf(transformDirection(rigidInverse(body), enemy.gaze)), kSlump, limp);
    const vec2 neck = glm::clamp(gaze, -neckReach, neckReach);
    const vec2 gun = glm::clamp(gaze, -kGunReach, kGunReach);
    const float recoil = kRecoil * std::max(1 - enemy.sinceShot / kRecoilTime, 0.0F);
    pose_.move(chassis_.head, orientation(neck.x, neck.y));
    pose_.move(chassis_.gun, orientation(gun.x, gun.y) * translation({0, 0, recoil}));
    for (std::size_t plate = 0; plate < kPlateLost.size(); ++plate) {
        if (enemy.health < kPlateLost[plate]) {
            pose_.hide(chassis_.plates[plate]);
        }
    }
    if (enemy.action == Action::Wreck) {
        pose_.move(chassis_.head, orientation(0, kSlump.y - neck.y));
        pose_.hide(chassis_.gun);
    }
}

Hound::Hound(const Rig& rig)
    : Machine(rig), gait_(measureLegs(rig), rig.restPosition(rig.node("body")).y) {
    for (std::size_t leg = 0; leg < joints_.size(); ++leg) {
        const std::string name = kLegNames[leg];
        joints_[leg] = {rig.node(name + "_hip"), rig.node(name + "_thigh"),
                        rig.node(name + "_shin")};
    }
}

void Hound::feel(const sim::Event& event, const sim::Enemy& enemy) {
    if (isHit(event)) {
        gait_.jolt({-0.4F, tipOf(event, enemy) * 2.5F});
    } else if (event.type == EventType::EnemyShot) {
        gait_.jolt({-0.15F, 0.9F, 0});
    } else if (event.type == EventType::Explosion) {
        gait_.jolt({5, 3, 6});
    }
}

void Hound::update(const sim::Enemy& enemy, const Collision& ground, float seconds, bool isNew) {
    if (isNew) {
        gait_.restart(enemy, ground);
    }
    gait_.update(enemy, ground, seconds);
    const mat4 toBody = rigidInverse(gait_.body());
    const mat4 body = translation(-enemy.position) * gait_.body();
    poseChassis(enemy, body, kHoundNeck);
    for (int leg = 0; leg < std::ssize(joints_); ++leg) {
        const LegPose solved = solveLeg(gait_.legs()[leg], transformPoint(toBody, gait_.foot(leg)));
        pose_.set(joints_[leg][0], body * solved.hip);
        pose_.set(joints_[leg][1], body * solved.thigh);
        pose_.set(joints_[leg][2], body * solved.shin);
    }
}

Gull::Gull(const Rig& rig) : Machine(rig) {
    for (int index = 0; index < kRotors; ++index) {
        ducts_[index] = rig.node("duct_" + std::to_string(index));
        rotors_[index] = rig.node("rotor_" + std::to_string(index));
    }
    rotorRadius_ = rig.number(rotors_[0], "radius");
}

void Gull::feel(const sim::Event& event, const sim::Enemy& enemy) {
    if (isHit(event)) {
        wobble_.velocity += vec3(0, tipOf(event, enemy) * 2.2F);
    } else if (event.type == EventType::EnemyShot) {
        wobble_.velocity.y -= 1.2F;
    }
}

void Gull::update(const sim::Enemy& enemy, float seconds, bool isNew) {
    constexpr float kShownSpin = 41;     // radians a second: what a camera would make of it
    constexpr float kSpinDownTime = 1;   // seconds
    constexpr float kDuctSwivel = 0.5F;  // of the body's pitch
    if (isNew) {
        wobble_.value = wobble_.velocity = vec3(0);
    }
    const bool wrecked = enemy.action == Action::Wreck;
    const float power = enemy.isAlive() ? 1
                        : wrecked       ? 0
                                        : std::max(1 - enemy.actionTime / kSpinDownTime, 0.3F);
    spin_ = std::fmod(spin_ + kShownSpin * power * seconds, 4 * kTau);
    blur_ = smootherstep(0.5F, 0.9F, power);
    // It hunts about its balance, the more so the more it is hurt.
    const float hunting = power * (0.015F + 0.09F * (1 - std::max(enemy.health, 0.0F)));
    wobble_.advance(seconds, vec3(0, std::sin(spin_ / 4), std::cos(spin_ / 2)) * hunting);

    const vec3 turn = wrecked ? vec3(enemy.yaw, -0.14F, 0.4F * enemy.roll)
                              : vec3(enemy.yaw, enemy.pitch, enemy.roll) + wobble_.value;
    poseChassis(enemy,
                translation({0, wrecked ? -0.1F : 0, 0}) * orientation(turn.x, turn.y, turn.z),
                kGullNeck);
    for (int index = 0; index < kRotors; ++index) {
        const float way = index == 0 || index == 3 ? 1 : -1;
        pose_.move(ducts_[index], wrecked ? orientation(0, 0.3F, 0.35F * way)
                                          : orientation(0, kDuctSwivel * enemy.pitch));
        pose_.move(rotors_[index], orientation(way * spin_ + static_cast<float>(index)));
        if (blur_ > 0.5F) {
            pose_.hide(rotors_[index]);
        }
    }
    if (wrecked) {
        pose_.hide(ducts_[enemy.id % kRotors]);
    }
}

}  // namespace salt::shooter::view::actors
