#pragma once

#include <array>
#include <optional>

#include "runtime/shooter/sim/door_plans.hpp"
#include "runtime/shooter/sim/simulation.hpp"
#include "runtime/shooter/sim/wayfarer.hpp"

namespace salt::shooter::sim {

/// Plays through the inputs that a person has, and within a person's limits. It knows the map and
/// what the HUD shows. Of the machines it knows only those in view or within earshot; it takes time
/// to react and to turn, and its aim wanders. Without a mission it strolls about.
class Bot {
  public:
    /// `world` must outlive it.
    explicit Bot(const World& world);

    Input nextInput(const State& state);
    /// It has won, run out of tries, or got nowhere for minutes.
    bool hasEnded(const State& state) const;

  private:
    /// What it has seen or heard of the machine in a slot.
    struct Contact {
        std::uint32_t id = 0;
        float inView = 0;  ///< seconds without a break
        float age = kLongAgo;
        vec3 position{0};
    };

    void observe(const State& state);
    const Enemy* chooseTarget(const State& state) const;
    void fight(const State& state, const Enemy& target, Input& input);
    vec3 footwork(const State& state, const Enemy& target);
    void proceed(const State& state, Input& input);
    vec3 objective(const State& state);
    std::optional<vec3> findSupplies(const State& state) const;
    std::optional<vec3> findShelter(const State& state) const;
    /// The next relay or exit, or null.
    const Site* chooseSite(const State& state) const;
    /// At the last step to the trigger that it is making for.
    void workTrigger(const State& state, Input& input) const;
    vec3 wayTo(const State& state, vec3 goal) { return legs_.wayTo(state.player, goal); }

    const World& world_;
    Random random_;
    std::array<Contact, kMostEnemies> contacts_{};
    std::uint32_t targetId_ = 0;
    vec2 aimError_{0};
    float strafe_ = 1;
    float quiet_ = kLongAgo;  ///< seconds since the last contact or cut
    std::optional<vec3> shelter_;
    std::optional<vec3> errand_;
    vec3 chosenFrom_;  ///< the spawn or the last relay: it goes next to the site nearest to this
    Wayfarer legs_;
    DoorPlanner doors_;
    std::optional<DoorPlanner::Step> step_;  ///< toward `site_`, in this tick
    const Site* site_ = nullptr;             ///< null when it is to be chosen anew
    int achievements_ = 0;
    float sinceAchievement_ = 0;
    int retries_ = 0;
};

}  // namespace salt::shooter::sim
