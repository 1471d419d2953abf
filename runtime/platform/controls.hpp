#pragma once

#include <bitset>
#include <memory>
#include <optional>
#include <utility>

#include "runtime/game/playthrough.hpp"
#include "runtime/platform/window.hpp"
#include "runtime/ui/menus.hpp"

union SDL_Event;

namespace salt::platform {

/// The keyboard, the mouse and a gamepad. Each event goes to the menus if one is open, and else to
/// the game. Keys go by their place, so any layout works. Nothing is pressed until `poll` is
/// called.
class Controls : public game::InputSource {
  public:
    /// `menus` must outlive it.
    explicit Controls(ui::Menus& menus);
    ~Controls() override;

    /// Looking for gamepads can be slow, so it is left until the first frame is on show.
    void watchGamepads();
    /// Takes in what has happened in the `seconds` since the last call, after `window` has
    /// taken its own keys. True if any of it could change what a menu or the window shows.
    bool poll(float seconds, bool pausesWithoutFocus, Window* window = nullptr);
    /// For the next tick.
    void pressRetry() { retry_ = true; }

    /// Forgets the pending turn, when the view is about to start afresh.
    void dropTurn() { turn_ = vec2(0); }

    bool wantsToQuit() const { return quit_; }
    /// Whether its key has been pressed since this was last asked.
    bool togglesFreeCamera() { return std::exchange(freeCamera_, false); }
    /// Mouse movement that no tick has taken yet. The view shows it at once.
    vec2 pendingTurn() const { return turn_ * turnScale_; }

    game::Input nextInput(const game::State& state) override;

  private:
    struct Gamepad;

    bool isPlaying() const { return menus_.screen() == ui::Screen::Play; }
    bool hasUseFor(ui::Key key) const;
    void handle(const SDL_Event& event, bool pausesWithoutFocus);
    void pressKey(ui::Key key, bool repeats);
    void pressPadButton(int button);
    void readGamepad(float seconds);
    void steerMenu(vec2 way, float seconds);
    void look(vec2 turn);
    void pause();
    void releaseAll();

    ui::Menus& menus_;
    std::optional<SdlSubsystem> gamepads_;
    std::unique_ptr<Gamepad> gamepad_;

    std::bitset<ui::kKeyCount> held_;
    /// Pressed since the last tick, so that a tap between two ticks is not lost.
    std::bitset<ui::kKeyCount> tapped_;
    game::Input padHeld_;
    game::Buttons padTapped_;
    vec2 turn_{0};
    float turnScale_ = 1;
    std::optional<ui::Command> steering_;
    float untilRepeat_ = 0;
    bool captured_ = false;  ///< the mouse has been ours for a whole frame
    bool retry_ = false;
    bool quit_ = false;
    bool freeCamera_ = false;
};

}  // namespace salt::platform
