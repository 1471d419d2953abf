#pragma once

#include <optional>
#include <vector>

#include "runtime/shooter/sim/input.hpp"
#include "runtime/shooter/sim/state.hpp"
#include "runtime/shooter/sim/world.hpp"

namespace salt::shooter::sim {

/// The bot's legs: it walks within a region, and jumps, drops and climbs from one to the next.
class Wayfarer {
  public:
    /// `world` must outlive it.
    explicit Wayfarer(const World& world);

    /// Once a tick, before the rest. While it is in a passage it fills in `input`, to which nothing
    /// should be added, and returns true.
    bool crosses(const State& state, Input& input);
    /// The level direction in which to walk, or zero on arrival.
    vec3 wayTo(const Player& player, vec3 goal);
    /// Whether it has been pushing at something, and should try a jump.
    bool isStuck() const;

    /// -1 off the grid.
    int regionAt(vec3 feet) const;

  private:
    enum class Stage { Walking, LiningUp, Crossing };

    void choosePassage(vec3 feet);
    void lineUp(const Player& player, Input& input);
    void cross(const Player& player, Input& input);
    void climb(const Player& player, Input& input);
    void steer(const Player& player, vec3 velocity, Input& input) const;
    void endCrossing(bool succeeded);
    vec3 placeOf(SpotId id) const { return world_.paths.grid().spots[id].position; }

    const World& world_;
    /// Those of the grid, less the ones that it has failed at.
    std::vector<Passage> passages_;
    std::optional<Passage> passage_;
    Stage stage_ = Stage::Walking;
    int ticks_ = 0;  ///< of this stage
    bool overTheTop_ = false;
    vec3 goal_{0};
    int region_ = -1;
    int goalRegion_ = -1;  ///< a door may change it
    Route route_;
    float untilRoute_ = 0;
    vec3 lastPlace_;
    float pushing_ = 0;  ///< seconds for which it has wanted to walk and stayed near `lastPlace_`
};

}  // namespace salt::shooter::sim
