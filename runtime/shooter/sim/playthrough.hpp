#pragma once

#include "runtime/shooter/sim/simulation.hpp"

namespace salt::shooter::sim {

/// Whoever plays.
class InputSource {
  public:
    virtual ~InputSource() = default;

    /// The input for the tick that follows `state`.
    virtual Input nextInput(const State& state) = 0;
    /// Whether no tick is to follow `state`.
    virtual bool hasEnded(const State&) const { return false; }
};

/// Runs fixed ticks under frames of any length.
class Playthrough {
  public:
    /// `world` must outlive it.
    Playthrough(const World& world, const State& start);

    /// Runs every tick that falls due in the next `seconds`.
    void advance(double seconds, InputSource& source);

    const State& state() const { return state_; }
    /// Between the last two ticks, by how much of the next has passed.
    State shownState() const;
    /// Of the last `advance`.
    const Events& events() const { return events_; }

  private:
    const World& world_;
    State previous_;
    State state_;
    Events events_;
    double ticksOwed_ = 0;
};

}  // namespace salt::shooter::sim
