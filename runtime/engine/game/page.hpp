#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace salt::inline engine::game {

enum class Screen { Title, Briefing, Play, Pause, Settings, Keys, Death, Debrief };

/// In the order of the enumeration.
inline constexpr std::array kScreenNames = {"title",    "briefing", "play",  "pause",
                                            "settings", "keys",     "death", "debrief"};

/// One line of a menu, and what choosing it does.
struct Choice {
    enum class Deed { Open, GoBack, Quit };

    std::string_view label;
    std::string_view help;
    Screen next = Screen::Play;
    std::optional<int> order;  ///< for Game::obey
    Deed deed = Deed::Open;
};

constexpr Choice kResume{.label = "Resume", .deed = Choice::Deed::GoBack};
constexpr Choice kBack{.label = "Back", .deed = Choice::Deed::GoBack};
constexpr Choice kSettings{.label = "Settings", .next = Screen::Settings};
constexpr Choice kQuit{.label = "Quit", .deed = Choice::Deed::Quit};

/// A screen's choices. One with no label is left out, and a game has no screen that has none.
struct Page {
    std::array<Choice, 8> choices{};
    std::size_t first = 0;  ///< the row that is chosen as it opens
};

}  // namespace salt::inline engine::game
