#pragma once

#include "runtime/engine/game/page.hpp"
#include "runtime/engine/text/painter.hpp"
#include "runtime/shooter/sim/state.hpp"

// The title, the briefing, the pause, death and the debrief.
namespace salt::shooter::view {

/// What decides their choices.
struct Offer {
    bool hasMission = true;
    bool hasCheckpoint = false;
    bool isScripted = false;                     ///< the bot or a replay plays
    Difficulty difficulty = Difficulty::Normal;  ///< the last that was chosen
};

game::Page pageOf(game::Screen screen, const Offer& offer);

/// As game::Picture::paintPage.
float paintPage(text::Painter& painter, game::Screen screen, const Mission& mission,
                const sim::State& state);

}  // namespace salt::shooter::view
