#pragma once

#include <array>

namespace salt::app {

enum class Screen { Title, Briefing, Play, Pause, Settings, Keys, Death, Debrief };

/// In the order of the enumeration.
inline constexpr std::array kScreenNames = {"title",    "briefing", "play",  "pause",
                                            "settings", "keys",     "death", "debrief"};

}  // namespace salt::app
