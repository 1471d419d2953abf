#pragma once

#include <bitset>

#include "runtime/app/menus.hpp"
#include "runtime/platform/input.hpp"

namespace salt::app {

/// Gives the player's keys, mouse and gamepad their meaning. Each event goes to the menus if one is
/// open, and else to the game, by its table of Controls.
class Controls {
  public:
    /// What has been asked for, besides the input of the ticks to come.
    struct Wishes {
        std::vector<int> orders;  ///< for the game
        bool switchesFullscreen = false;
        bool quits = false;
        bool stirred = false;  ///< something happened that could change what is shown
    };

    /// `menus` must outlive it.
    explicit Controls(Menus& menus) : menus_(menus) {}

    void watchGamepads() { input_.watchGamepads(); }
    /// Takes in what has happened in the `seconds` since the last call.
    Wishes poll(float seconds, bool pausesWithoutFocus);

    /// What the next tick would get.
    game::Input pending() const;
    /// The same, after which a tap or a turn is used up.
    game::Input take();
    /// Forgets the pending turn, when the view is about to start afresh.
    void dropTurn() { turn_ = vec2(0); }

  private:
    using Key = platform::Key;

    bool isPlaying() const { return menus_.screen() == Screen::Play; }
    bool belongsTo(Key key, const game::Control& control) const;
    bool switchesFullscreen(const platform::Event& event);
    void handle(const platform::Event& event, bool pausesWithoutFocus);
    void press(const platform::Event& event);
    void readSticks(float seconds);
    void steerMenu(float seconds);
    void look(vec2 turn, int percent);
    void pause();

    Menus& menus_;
    platform::Input input_;
    Wishes wishes_;

    /// A key counts from its press in play, so the one that closed a menu does nothing there.
    std::bitset<platform::kKeyCount> held_;
    /// Pressed since the last tick, so that a tap between two ticks is not lost.
    std::bitset<platform::kKeyCount> tapped_;
    std::bitset<platform::kKeyCount> latched_;
    vec2 turn_{0};
    Key switchingKey_ = platform::kNoKey;  ///< it switched full screen, and is still down
    std::optional<Command> cross_;         ///< the arrow that is held on a gamepad, in a menu
    std::optional<Command> steering_;
    float untilRepeat_ = 0;
};

}  // namespace salt::app
