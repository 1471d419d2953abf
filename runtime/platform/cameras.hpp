#pragma once

#include "common/level/level.hpp"
#include "runtime/game/input.hpp"
#include "runtime/render/frame.hpp"

// Every view but the player's own.
namespace salt::platform {

/// Flies through anything, along the line of sight.
void flyCamera(const game::Input& input, float seconds, render::View& view);

/// Prints to stderr the lines that would make `view` one of the level's cameras.
void printAsRecipe(const render::View& view);

render::View viewOf(const LevelCamera& camera);

/// The level's camera "title", or else its first, drifting to and fro along its travel.
render::View titleView(const Level& level, double time);

}  // namespace salt::platform
