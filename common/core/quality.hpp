#pragma once

#include <string_view>

namespace salt::inline core {

/// The baker's --quality and the runtime's --preset.
enum class Quality { Low, Medium, High, Ultra };

std::string_view qualityName(Quality quality);
/// Accepts any letter case; fails on anything else.
Quality parseQuality(std::string_view name);

}  // namespace salt::inline core
