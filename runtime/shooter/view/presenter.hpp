#pragma once

#include "runtime/engine/render/frame.hpp"
#include "runtime/shooter/sim/events.hpp"
#include "runtime/shooter/sim/state.hpp"

namespace salt::shooter::view {

/// One frame's worth of the game.
struct Moment {
    /// Between the last two ticks, but for the player's yaw and pitch, which are the very latest.
    const sim::State& state;
    /// Of the ticks since the last frame.
    const sim::Events& events;
    float seconds = 0;  ///< of the game since the last frame: 0 in a pause
    double time = 0;    ///< seconds since the program's first frame, pauses included
    /// Unset while a level's camera or the free one looks on: no rifle, hands, shake or HUD then.
    bool firstPerson = true;
};

/// Something that shows the game: it reads a Moment and adds to the Frame. It is made with the
/// renderer and the cache, and made anew when a new cache is published.
class Presenter {
  public:
    virtual ~Presenter() = default;

    /// The frame arrives with the view set, and with what the presenters before this one added.
    virtual void present(const Moment& moment, render::Frame& frame) = 0;
};

}  // namespace salt::shooter::view
