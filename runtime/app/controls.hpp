#pragma once

#include <bitset>
#include <memory>
#include <optional>
#include <utility>

#include "runtime/app/menus.hpp"
#include "runtime/platform/window.hpp"
#include "runtime/shooter/sim/playthrough.hpp"

union SDL_Event;

namespace salt::app {

/// The keyboard, the mouse and a gamepad. Each event goes to the menus if one is open, and else to
/// the game. Keys go by their place, so any layout works. Nothing is pressed until `poll` is
/// called.
class Controls : public shooter::sim::InputSource {
  public:
    /// `menus` must outlive it.
    explicit Controls(Menus& menus);
    ~Controls() override;

    /// Looking for gamepads can be slow, so it is left until the first frame is on show.
    void watchGamepads();
    /// Takes in what has happened in the `seconds` since the last call, after `window` has
    /// taken its own keys. True if any of it could change what a menu or the window shows.
    bool poll(float seconds, bool pausesWithoutFocus, platform::Window* window = nullptr);
    /// For the next tick.
    void pressRetry() { retry_ = true; }

    /// Forgets the pending turn, when the view is about to start afresh.
    void dropTurn() { turn_ = vec2(0); }

    bool wantsToQuit() const { return quit_; }
    /// Whether its key has been pressed since this was last asked.
    bool togglesFreeCamera() { return std::exchange(freeCamera_, false); }
    /// Mouse movement that no tick has taken yet. The view shows it at once.
    vec2 pendingTurn() const { return turn_ * turnScale_; }

    shooter::sim::Input nextInput(const shooter::sim::State& state) override;

  private:
    struct Gamepad;

    bool isPlaying() const { return menus_.screen() == Screen::Play; }
    bool hasUseFor(Key key) const;
    void handle(const SDL_Event& event, bool pausesWithoutFocus);
    void pressKey(Key key, bool repeats);
    void pressPadButton(int button);
    void readGamepad(float seconds);
    void steerMenu(vec2 way, float seconds);
    void look(vec2 turn);
    void pause();
    void releaseAll();

    Menus& menus_;
    std::optional<platform::SdlSubsystem> gamepads_;
    std::unique_ptr<Gamepad> gamepad_;

    std::bitset<kKeyCount> held_;
    /// Pressed since the last tick, so that a tap between two ticks is not lost.
    std::bitset<kKeyCount> tapped_;
    shooter::sim::Input padHeld_;
    shooter::sim::Buttons padTapped_;
    vec2 turn_{0};
    float turnScale_ = 1;
    std::optional<Command> steering_;
    float untilRepeat_ = 0;
    bool captured_ = false;  ///< the mouse has been ours for a whole frame
    bool retry_ = false;
    bool quit_ = false;
    bool freeCamera_ = false;
};

}  // namespace salt::app
