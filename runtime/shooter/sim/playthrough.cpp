#include "runtime/shooter/sim/playthrough.hpp"

#include <algorithm>

namespace salt::shooter::sim {
namespace {

/// Frame lengths that add up to a whole tick must run it, whichever way their sum rounds.
constexpr double kRoundingSlack = 1e-6;
constexpr std::size_t kUsualMostEvents = 512;

}  // namespace

Playthrough::Playthrough(const World& world, const State& start)
    : world_(world), previous_(start), state_(start) {
    events_.reserve(kUsualMostEvents);
}

void Playthrough::advance(double seconds, InputSource& source) {
    events_.clear();
    for (ticksOwed_ += seconds * kTicksPerSecond; ticksOwed_ > 1 - kRoundingSlack; --ticksOwed_) {
        previous_ = state_;
        if (source.hasEnded(state_)) {
            continue;
        }
        step(world_, source.nextInput(state_), state_, events_);
    }
}

State Playthrough::shownState() const {
    return interpolate(previous_, state_, static_cast<float>(std::max(ticksOwed_, 0.0)));
}

}  // namespace salt::shooter::sim
