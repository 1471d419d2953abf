#include "runtime/app/menus.hpp"

#include <cmath>

namespace salt::app {
namespace {

using namespace text;

constexpr float kEndingTime = 1.2F;  // seconds from the game's end to its screen
/// A player who was firing as the game ended has not chosen anything.
constexpr float kDeafTime = 0.4F;

constexpr float kLeftMargin = 96;
constexpr vec2 kChoiceSize{340, 42};
constexpr vec2 kFormRowSize{580, 31};
constexpr float kFormTop = 146;  // of a page that is 720 high
constexpr float kChoicesBottom = 612;
constexpr float kGroupGap = 11;

bool isForm(Screen screen) {
    return screen == Screen::Settings || screen == Screen::Keys;
}

/// Picture, controls, sound; then the rest.
bool startsGroup(const Row& row) {
    if (row.item == Item::Option) {
        const auto value = allOptions()[row.index].value;
        return value == &Settings::mouseSensitivity || value == &Settings::masterVolume;
    }
    return row.item == Item::Keys || row.item == Item::ResetKeys ||
           (row.item == Item::Binding && row.index == 0);
}

}  // namespace

Menus::Menus(const Settings& settings, Difficulty difficulty)
    : settings_(settings), difficulty_(difficulty) {}

void Menus::add(Item item, std::string_view label, std::string_view help, int index) {
    rows_.at(rowCount_++) = {item, index, label, help};
}

void Menus::listRows() {
    rowCount_ = 0;
    switch (screen_) {
        case Screen::Title:
            if (situation_.saved) {
                add(Item::Continue, "Continue", "From the last relay that you cut.");
            }
            add(Item::NewGame, situation_.hasMission ? "New game" : "Explore");
            add(Item::Settings, "Settings");
            add(Item::Quit, "Quit");
            break;
        case Screen::Briefing:
            add(Item::Difficulty, "Easy", "The machines hit softly, and give long warnings.", 0);
            add(Item::Difficulty, "Normal", "Keep moving, and use cover.", 1);
            add(Item::Difficulty, "Hard", "More of them attack at once, sooner and harder.", 2);
            add(Item::Back, "Back");
            break;
        case Screen::Pause:
            add(Item::Resume, "Resume");
            if (!situation_.scripted) {
                add(Item::Retry, "Last checkpoint", "Gives up what you have done since.");
            }
            add(Item::Settings, "Settings");
            break;
        case Screen::Settings:
            for (int index = 0; const Option& option : allOptions()) {
                add(Item::Option, option.label, option.help, index++);
            }
            add(Item::Keys, "Key bindings");
            add(Item::Back, "Back");
            break;
        case Screen::Keys:
            for (int index = 0; index < static_cast<int>(kActionCount); ++index) {
                add(Item::Binding, describe(static_cast<Action>(index)).label, {}, index);
            }
            add(Item::ResetKeys, "Restore defaults");
            add(Item::Back, "Back");
            break;
        case Screen::Death:
            add(Item::Retry, "Try again", "From the last checkpoint.");
            break;
        case Screen::Debrief:
            if (!situation_.scripted) {
                add(Item::NewGame, "Play again");
            }
            break;
        case Screen::Play:
            break;
    }
    if (screen_ == Screen::Pause || screen_ == Screen::Death || screen_ == Screen::Debrief) {
        if (!situation_.scripted) {
            add(Item::Title, "Title screen");
        }
        add(Item::Quit, "Quit");
    }
}

void Menus::layOut() {
    listRows();
    chosen_ = chosen_ < rowCount_ ? chosen_ : 0;
    const bool form = isForm(screen_);
    const vec2 size = form ? kFormRowSize : kChoiceSize;
    float top = form ? kFormTop : kChoicesBottom - size.y * static_cast<float>(rowCount_);
    top += (pageSize(situation_.windowSize).y - pageSize({16, 9}).y) / 2;
    for (Row& row : std::span(rows_.data(), rowCount_)) {
        top += startsGroup(row) ? kGroupGap : 0;
        row.area = {{kLeftMargin, top}, size};
        top += size.y;
    }
}

void Menus::open(Screen screen, std::optional<Item> choice) {
    screen_ = screen;
    if (screen == Screen::Briefing || (isForm(screen) && root_ != Screen::Pause)) {
        root_ = Screen::Title;
    } else if (!isForm(screen)) {
        root_ = screen;
    }
    age_ = 0;
    slot_ = 0;
    awaitsKey_ = false;
    dragging_ = false;
    chosen_ = screen == Screen::Briefing ? static_cast<std::size_t>(difficulty_) : 0;
    layOut();
    if (choice) {
        chosen_ = std::ranges::find(rows(), *choice, &Row::item) - rows().begin();
    }
}

void Menus::show(Screen screen) {
    open(screen);
    age_ = shooter::sim::kLongAgo;
}

void Menus::update(const Situation& situation, const shooter::sim::Progress& progress,
                   float seconds) {
    situation_ = situation;
    age_ += seconds;
    const bool over =
        progress.outcome != shooter::sim::Outcome::Playing && progress.sinceEnd > kEndingTime;
    if (screen_ == Screen::Play && over && !wasOver_) {
        wasOver_ = true;
        if (progress.outcome == shooter::sim::Outcome::Won) {
            open(Screen::Debrief);
        } else if (!situation_.scripted) {
            open(Screen::Death);
        }
    }
    wasOver_ &= over;
    layOut();
}

bool Menus::heedsInput() const {
    return screen_ != Screen::Play &&
           (age_ > kDeafTime || (screen_ != Screen::Death && screen_ != Screen::Debrief));
}

void Menus::choose(std::size_t row) {
    if (std::exchange(chosen_, row) != row) {
        orders_.sound = "ui_move";
    }
}

void Menus::command(Command command) {
    if (screen_ == Screen::Play && command == Command::Back) {
        open(Screen::Pause);
        return;
    }
    if (!heedsInput() || std::exchange(awaitsKey_, false)) {
        return;
    }
    switch (command) {
        case Command::Up:
            choose((chosen_ + rowCount_ - 1) % rowCount_);
            break;
        case Command::Down:
            choose((chosen_ + 1) % rowCount_);
            break;
        case Command::Left:
        case Command::Right:
            adjust(command == Command::Left ? -1 : 1, false);
            break;
        case Command::Accept:
            accept();
            break;
        case Command::Back:
            goBack();
            break;
        case Command::Erase:
            if (chosen().item == Item::Binding) {
                bindKey(settings_.keys, static_cast<Action>(chosen().index), slot_, kNoKey);
            }
            break;
    }
}

void Menus::point(Pointing pointing, vec2 place) {
    if (!heedsInput() || awaitsKey_) {
        return;
    }
    const vec2 at = place * pageSize(situation_.windowSize);
    dragging_ &= pointing == Pointing::Drag;
    if (!dragging_) {
        const auto under =
            std::ranges::find_if(rows(), [&](const Row& row) { return row.area.contains(at); });
        if (under == rows().end()) {
            return;
        }
        choose(under - rows().begin());
        slot_ = chosen().column(1).contains(at) ? 1 : 0;
    }
    const Rect slider = chosen().slider();
    const Option* option = chosen().item == Item::Option ? &allOptions()[chosen().index] : nullptr;
    if (pointing == Pointing::Press && option != nullptr && option->kind == Option::Kind::Slider) {
        dragging_ = at.x > slider.corner.x - slider.size.y && at.x < slider.end().x + slider.size.y;
    } else if (pointing == Pointing::Press && option != nullptr) {
        const bool onLeftArrow = slider.contains(at) && at.x < slider.corner.x + slider.size.y;
        adjust(onLeftArrow ? -1 : 1, true);
    } else if (pointing == Pointing::Press) {
        accept();
    }
    if (dragging_ && option != nullptr) {
        const int steps = (option->most - option->least) / option->step;
        const float share = (at.x - slider.corner.x) / slider.size.x;
        set(*option, option->least + option->step * static_cast<int>(std::lround(
                                                        share * static_cast<float>(steps))));
    }
}

void Menus::takeKey(Key key) {
    if (std::exchange(awaitsKey_, false) && canBind(key)) {
        bindKey(settings_.keys, static_cast<Action>(chosen().index), slot_, key);
        orders_.sound = "ui_select";
    }
}

void Menus::set(const Option& option, int value) {
    value = std::clamp(value, option.least, option.most);
    if (std::exchange(settings_.*option.value, value) != value) {
        orders_.sound = "ui_move";
    }
}

void Menus::adjust(int steps, bool wraps) {
    if (chosen().item == Item::Binding) {
        slot_ = steps > 0 ? 1 : 0;
    } else if (chosen().item == Item::Option) {
        const Option& option = allOptions()[chosen().index];
        const int value = settings_.*option.value + steps * option.step;
        const int choices = option.most + 1;
        const bool goesRound =
            option.kind == Option::Kind::Switch || (wraps && option.kind == Option::Kind::Quality);
        set(option, goesRound ? (value + choices) % choices : value);
    }
}

void Menus::start(const shooter::sim::Checkpoint& from) {
    orders_.start = from;
    open(Screen::Play);
}

void Menus::accept() {
    orders_.sound = "ui_select";
    switch (chosen().item) {
        case Item::Continue:
            start(situation_.saved.value_or(shooter::sim::Checkpoint{difficulty_}));
            break;
        case Item::NewGame:
            if (situation_.hasMission) {
                orders_.abandon = !isBeforeGame();
                open(Screen::Briefing);
            } else {
                start({difficulty_});
            }
            break;
        case Item::Difficulty:
            difficulty_ = static_cast<Difficulty>(chosen().index);
            start({difficulty_});
            break;
        case Item::Retry:
            orders_.retry = true;
            open(Screen::Play);
            break;
        case Item::Settings:
            open(Screen::Settings);
            break;
        case Item::Option:
            adjust(1, true);
            break;
        case Item::Keys:
            open(Screen::Keys);
            break;
        case Item::Binding:
            awaitsKey_ = true;
            break;
        case Item::ResetKeys:
            settings_.keys = defaultBindings();
            break;
        case Item::Resume:
        case Item::Back:
            goBack();
            break;
        case Item::Title:
            orders_.abandon = true;
            open(Screen::Title);
            break;
        case Item::Quit:
            orders_.quit = true;
            break;
    }
}

void Menus::goBack() {
    orders_.sound = "ui_back";
    if (screen_ == Screen::Pause) {
        open(Screen::Play);
    } else if (screen_ == Screen::Keys) {
        open(Screen::Settings, Item::Keys);
    } else if (screen_ == Screen::Settings) {
        open(root_, Item::Settings);
    } else if (screen_ == Screen::Briefing) {
        open(Screen::Title, Item::NewGame);
    } else {
        chosen_ = rowCount_ - 1;  // there is nothing behind this screen, so offer to quit
    }
}

}  // namespace salt::app
