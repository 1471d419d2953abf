#pragma once

#include <string>

#include "runtime/stealth/view/renderer.hpp"

namespace salt::stealth::view {

/// The words that depend on the player's keys.
struct Captions {
    std::string again;
    std::string status;  ///< for the bottom corner
};

/// The title, the goal's marker, the alarm and the ending, over a clear picture of the view's size.
Image<Rgba8> drawHud(const sprites::Scene& scene, const sim::State& state, const sim::Cast& cast,
                     const Area& view, const Captions& captions);

}  // namespace salt::stealth::view
