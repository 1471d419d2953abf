#pragma once

#include "common/cache/level/level.hpp"
#include "runtime/engine/render/frame.hpp"
#include "runtime/shooter/sim/input.hpp"

// Every view but the player's own.
namespace salt::shooter::view {

/// Flies through anything, along the line of sight.
void flyCamera(const sim::Input& input, float seconds, render::View& view);

/// Prints to stderr the lines that would make `view` one of the level's cameras.
void printAsRecipe(const render::View& view);

render::View viewOf(const LevelCamera& camera);

/// The level's camera "title", or else its first, drifting to and fro along its travel.
render::View titleView(const Level& level, double time);

}  // namespace salt::shooter::view
