#pragma once

#include <array>
#include <optional>

#include "common/cache/level/doorways.hpp"
#include "runtime/shooter/sim/state.hpp"
#include "runtime/shooter/sim/world.hpp"

namespace salt::shooter::sim {

static_assert(kTriggerSlots == kMostTriggers && kDoorSlots == kMostDoors);

/// A level's triggers and doors, ready to be played.
class Wiring {
  public:
    /// Takes the doors' colliders out of `level`, and adds the triggers' lines to `mission`.
    Wiring(Triggers baked, Level& level, const Navigation& grid, Mission& mission);

    const std::vector<Trigger>& triggers() const { return baked_.triggers; }
    const std::vector<Door>& doors() const { return baked_.doors; }
    const Doorways& doorways() const { return doorways_; }
    /// A door's colliders, shut.
    const std::vector<Collider>& leafOf(std::size_t door) const { return leaves_[door]; }
    Speech speechOf(std::size_t trigger) const { return speeches_[trigger]; }
    /// Whether one of Mission::lines is a trigger's.
    bool isOwnLine(int line) const { return line >= firstLine_; }
    /// The one of Mission::relays that is a trigger's marker; -1 for an exit.
    int relayOf(std::size_t trigger) const { return relays_[trigger]; }

    /// Puts the world's moving colliders, and the doorways on its paths, where `works` has them.
    void pose(const World& world, const Works& works) const;

  private:
    Triggers baked_;
    Doorways doorways_;
    std::vector<std::vector<Collider>> leaves_;
    std::vector<Speech> speeches_;
    std::vector<int> relays_;
    int firstLine_;
    // What the world was last given.
    mutable std::vector<float> shares_;
    mutable std::vector<Collider> posed_;
};

/// With its doors as the mission starts.
World wiredWorld(Level level, Navigation grid, Mission mission, Triggers triggers);

/// Those that are open wide enough to walk through.
DoorSet openDoors(const Works& works);

}  // namespace salt::shooter::sim
