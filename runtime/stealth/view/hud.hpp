#pragma once

#include <string_view>

#include "runtime/stealth/view/renderer.hpp"

namespace salt::stealth::view {

/// The title, the goal's marker, the alarm and the ending, over a clear picture of the view's size.
/// `status` is a line for the bottom corner.
Image<Rgba8> drawHud(const sprites::Scene& scene, const sim::State& state, const sim::Cast& cast,
                     const Area& view, std::string_view status);

}  // namespace salt::stealth::view
