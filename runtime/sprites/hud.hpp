#pragma once

#include <string_view>

#include "runtime/sprites/renderer.hpp"

namespace salt::sprites {

/// The title, the goal's marker, the alarm and the ending, over a clear picture of the view's size.
/// `status` is a line for the bottom corner.
Image<Rgba8> drawHud(const Scene& scene, const State& state, const Cast& cast, const Area& view,
                     std::string_view status);

}  // namespace salt::sprites
