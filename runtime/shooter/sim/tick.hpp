#pragma once

#include "runtime/shooter/sim/events.hpp"
#include "runtime/shooter/sim/state.hpp"
#include "runtime/shooter/sim/world.hpp"

namespace salt::shooter::sim {

/// Tuning counts health in points, the state in shares.
constexpr float kPlayerPoints = 100;

/// What every rule works on.
struct Tick {
    const World& world;
    State& state;
    Events& events;

    const Tuning& tuning() const { return world.mission.tuning; }
    const EnemyTuning& tuningOf(Species species) const {
        return species == Species::Hound ? tuning().hound : tuning().gull;
    }
    const DifficultyTuning& difficulty() const {
        return tuning().difficulties[static_cast<std::size_t>(state.checkpoint.difficulty)];
    }
    bool isPlaying() const { return state.progress.outcome == Outcome::Playing; }

    void emit(const Event& event) const { events.push_back(event); }
    /// With the machine's slot and species filled in.
    void emit(const Enemy& enemy, Event event) const {
        event.index = static_cast<int>(&enemy - state.enemies.data());
        event.species = enemy.species;
        events.push_back(event);
    }
};

}  // namespace salt::shooter::sim
