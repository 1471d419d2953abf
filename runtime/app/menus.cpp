#include "runtime/app/menus.hpp"

#include <cmath>

#include "runtime/engine/text/theme.hpp"

namespace salt::app {
namespace {

using namespace text;
using game::Choice;

/// A player who was firing as the game ended has not chosen anything.
constexpr float kDeafTime = 0.4F;  // seconds
constexpr float kLongAgo = 1000;

constexpr vec2 kChoiceSize{340, 42};
constexpr vec2 kFormRowSize{580, 31};
constexpr float kFormTop = 146;  // of a page that is 720 high
constexpr float kChoicesBottom = 612;
constexpr float kGroupGap = 11;

/// Picture, controls, sound; then the rest.
bool startsGroup(const Row& row) {
    if (row.item == Item::Option) {
        const auto value = allOptions()[row.index].value;
        return value == &Settings::mouseSensitivity || value == &Settings::masterVolume;
    }
    return row.next == Screen::Keys || row.item == Item::ResetKeys ||
           (row.item == Item::Binding && row.index == 0);
}

}  // namespace

Menus::Menus(const game::Kind& kind, const Settings& settings, Situation situation)
    : kind_(kind), settings_(settings), situation_(std::move(situation)) {}

void Menus::add(const Choice& choice, Item item, std::size_t index) {
    if (!choice.label.empty()) {
        rows_.at(rowCount_++) = {choice, item, index};
    }
}

void Menus::listRows() {
    rowCount_ = 0;
    if (screen_ == Screen::Settings) {
        for (std::size_t index = 0; index < kOptionCount; ++index) {
            if (const Option& option = allOptions()[index]; kind_.uses(option.value)) {
                add({option.label, option.help}, Item::Option, index);
            }
        }
        add({.label = "Key bindings", .next = Screen::Keys});
        add(game::kBack);
    } else if (screen_ == Screen::Keys) {
        for (std::size_t index = 0; const game::Control& control : kind_.controls) {
            add({control.label, control.action ? "" : "These keys are fixed."}, Item::Binding,
                index++);
        }
        add({"Restore defaults"}, Item::ResetKeys);
        add(game::kBack);
    } else if (screen_ != Screen::Play) {
        for (const Choice& choice : situation_.pageOf(screen_).choices) {
            add(choice);
        }
    }
}

void Menus::layOut() {
    listRows();
    chosen_ = chosen_ < rowCount_ ? chosen_ : 0;
    const bool form = isForm();
    const vec2 size = form ? kFormRowSize : kChoiceSize;
    float top = form ? kFormTop : kChoicesBottom - size.y * static_cast<float>(rowCount_);
    top += (pageSize(situation_.windowSize).y - pageSize({16, 9}).y) / 2;
    for (Row& row : std::span(rows_.data(), rowCount_)) {
        const bool endsRebinding = row.item == Item::Binding && !rebinds(row) && row.index > 0 &&
                                   kind_.controls[row.index - 1].action;
        top += startsGroup(row) || endsRebinding ? kGroupGap : 0;
        row.area = {{kLeftMargin, top}, size};
        top += size.y;
    }
}

void Menus::open(Screen screen) {
    screen_ = screen;
    if (screen == Screen::Briefing || (isForm() && root_ != Screen::Pause)) {
        // A game with no title has only its pause to go back to.
        const game::Page title = situation_.pageOf(Screen::Title);
        const auto isListed = [](const Choice& choice) { return !choice.label.empty(); };
        root_ = std::ranges::any_of(title.choices, isListed) ? Screen::Title : Screen::Pause;
    } else if (!isForm()) {
        root_ = screen;
    }
    age_ = 0;
    slot_ = 0;
    awaitsKey_ = false;
    dragging_ = false;
    chosen_ = isForm() || screen == Screen::Play ? 0 : situation_.pageOf(screen).first;
    layOut();
    if (rowCount_ == 0) {
        screen_ = root_ = Screen::Play;
    }
}

void Menus::show(Screen screen) {
    open(screen);
    age_ = kLongAgo;
}

void Menus::update(const Situation& situation, float seconds) {
    situation_ = situation;
    age_ += seconds;
    if (screen_ == Screen::Play && situation.ending && !std::exchange(hasEnded_, true)) {
        open(*situation.ending);
    }
    hasEnded_ &= situation.ending.has_value();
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
            if (rebinds(chosen())) {
                bindKey(settings_.keys, *controlOf(chosen()).action, slot_, platform::kNoKey);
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

void Menus::takeKey(game::Key key) {
    if (std::exchange(awaitsKey_, false) && game::canBind(key)) {
        bindKey(settings_.keys, *controlOf(chosen()).action, slot_, key);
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

/// Only this game's.
void Menus::resetKeys() {
    const game::Bindings defaults = game::defaultBindings();
    for (const game::Control& control : kind_.controls) {
        for (std::size_t slot = 0; control.action && slot < 2; ++slot) {
            bindKey(settings_.keys, *control.action, slot,
                    defaults[static_cast<std::size_t>(*control.action)][slot]);
        }
    }
}

void Menus::accept() {
    const Row row = chosen();
    orders_.sound = "ui_select";
    if (row.item == Item::Option) {
        adjust(1, true);
    } else if (row.item == Item::Binding) {
        awaitsKey_ = rebinds(row);
    } else if (row.item == Item::ResetKeys) {
        resetKeys();
    } else if (row.deed == Choice::Deed::GoBack) {
        goBack();
    } else if (row.deed == Choice::Deed::Quit) {
        orders_.quit = true;
    } else {
        orders_.forGame = row.order ? row.order : orders_.forGame;
        open(row.next);
    }
}

void Menus::goBack() {
    orders_.sound = "ui_back";
    const Screen left = screen_;
    if (left == Screen::Pause) {
        open(Screen::Play);
    } else if (left == root_) {
        chosen_ = rowCount_ - 1;  // there is nothing behind this screen, so offer to quit
    } else {
        open(left == Screen::Keys ? Screen::Settings : root_);
        chosen_ = (std::ranges::find(rows(), left, &Row::next) - rows().begin()) % rowCount_;
    }
}

}  // namespace salt::app
