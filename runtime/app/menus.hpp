#pragma once

#include <optional>
#include <span>
#include <utility>

#include "runtime/app/screen.hpp"
#include "runtime/app/settings.hpp"
#include "runtime/engine/text/painter.hpp"
#include "runtime/shooter/sim/state.hpp"

namespace salt::app {

enum class Command { Up, Down, Left, Right, Accept, Back, Erase };
enum class Pointing { Move, Press, Drag };

enum class Item {
    Continue,
    NewGame,
    Difficulty,
    Resume,
    Retry,
    Settings,
    Option,
    Keys,
    Binding,
    ResetKeys,
    Back,
    Title,
    Quit
};

/// One line of a menu.
struct Row {
    Item item = Item::Back;
    int index = 0;  ///< of the Difficulty, the Option or the Action
    std::string_view label;
    std::string_view help;
    text::Rect area;

    /// The parts of an Option's row, and of a Binding's. Column 2 shows the gamepad's button.
    text::Rect slider() const { return {area.corner + vec2(290, 0), {190, area.size.y}}; }
    text::Rect column(int slot) const {
        return {area.corner + vec2(170 + 136 * slot, 3), {128, area.size.y - 6}};
    }
};

/// What the menus need to know of the program.
struct Situation {
    ivec2 windowSize{1280, 720};
    bool hasMission = true;
    bool scripted = false;  ///< the bot or a replay plays
    std::optional<shooter::sim::Checkpoint> saved;
};

/// What the player has asked of the program.
struct Orders {
    std::optional<shooter::sim::Checkpoint> start;
    bool retry = false;
    bool abandon = false;  ///< went back to the title
    bool quit = false;
    std::string_view sound;
};

/// Which screen is open and what is chosen on it. It has no GL: see drawMenus.
class Menus {
  public:
    Menus(const Settings& settings, Difficulty difficulty);

    /// Opens a screen at once, without its fade.
    void show(Screen screen);
    /// Once a frame. Opens the death screen or the debrief a moment after the game ends.
    void update(const Situation& situation, const shooter::sim::Progress& progress, float seconds);

    /// During play, Back pauses.
    void command(Command command);
    /// `place` is a share of the window, from its top left.
    void point(Pointing pointing, vec2 place);
    bool awaitsKey() const { return awaitsKey_; }
    /// Binds it, or gives up if it cannot be bound.
    void takeKey(Key key);
    void setUsesGamepad(bool uses) { usesGamepad_ = uses; }
    void setFullscreen(bool fullscreen) { settings_.fullscreen = fullscreen ? 1 : 0; }
    /// Shown on the title screen. It must outlive this.
    void setNotice(std::string_view notice) { notice_ = notice; }
    Orders takeOrders() { return std::exchange(orders_, {}); }

    const Settings& settings() const { return settings_; }
    Screen screen() const { return screen_; }
    /// The title, or a screen that was opened from it.
    bool isBeforeGame() const { return root_ == Screen::Title; }
    bool isPaused() const { return root_ == Screen::Pause; }
    std::span<const Row> rows() const { return {rows_.data(), rowCount_}; }
    const Row& chosen() const { return rows_[chosen_]; }
    int slot() const { return slot_; }
    float age() const { return age_; }  ///< seconds since the screen opened
    bool usesGamepad() const { return usesGamepad_; }
    std::string_view notice() const { return notice_; }
    const Situation& situation() const { return situation_; }

  private:
    void open(Screen screen, std::optional<Item> choice = {});
    void add(Item item, std::string_view label, std::string_view help = {}, int index = 0);
    void listRows();
    void layOut();
    bool heedsInput() const;
    void choose(std::size_t row);
    void accept();
    void goBack();
    void adjust(int steps, bool wraps);
    void set(const Option& option, int value);
    void start(const shooter::sim::Checkpoint& from);

    Settings settings_;
    Difficulty difficulty_;
    Situation situation_;
    Orders orders_;
    Screen screen_ = Screen::Play;
    Screen root_ = Screen::Play;
    std::array<Row, 16> rows_{};
    std::size_t rowCount_ = 0;
    std::size_t chosen_ = 0;
    int slot_ = 0;
    float age_ = 0;
    bool awaitsKey_ = false;
    bool dragging_ = false;
    bool usesGamepad_ = false;
    bool wasOver_ = false;
    std::string_view notice_;
};

/// Paints the screen that is open; nothing during play.
void drawMenus(text::Painter& painter, const Menus& menus, const Mission& mission,
               const shooter::sim::State& state);

}  // namespace salt::app
