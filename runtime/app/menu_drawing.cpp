#include "runtime/app/menus.hpp"
#include "runtime/engine/text/theme.hpp"

namespace salt::app {
namespace {

using namespace text;

constexpr float kFadeInTime = 0.18F;  // seconds
constexpr float kSlowFadeInTime = 0.7F;
constexpr float kColumnWidth = 500;
constexpr float kInset = 18;  // by which a chosen row's highlight stands out to the left

// Baselines, on a page that is 720 high.
constexpr float kHeadingLine = 168;
constexpr float kFormHeadingLine = 108;
constexpr float kHelpLine = 642;
constexpr float kPromptLine = 678;

class MenuPage {
  public:
    MenuPage(Painter& painter, const Menus& menus, const Mission& mission,
             const shooter::sim::State& state)
        : painter_(painter),
          menus_(menus),
          mission_(mission),
          state_(state),
          origin_(menus.chosen().area.corner.x, (painter.size().y - pageSize({16, 9}).y) / 2) {}

    void draw();

  private:
    vec2 at(float line, float indent = 0) const { return origin_ + vec2(indent, line); }
    void drawBackdrop();
    float drawHeading(std::string_view words, float line, Type type = kHeading,
                      vec4 accent = kAmber);
    void drawFigures(float line);
    void drawHead();
    void drawRow(const Row& row);
    void drawOption(const Row& row, vec4 colour);
    void drawBinding(const Row& row, bool chosen);
    void drawFoot();

    Painter& painter_;
    const Menus& menus_;
    const Mission& mission_;
    const shooter::sim::State& state_;
    vec2 origin_;
};

float baselineIn(const Rect& area, const Type& type) {
    return area.centre().y + type.size / 2;
}

/// The picture stays in view on the right, so that a setting's effect can be seen.
void MenuPage::drawBackdrop() {
    const Screen screen = menus_.screen();
    const bool wordy = screen != Screen::Title && screen != Screen::Pause;
    const float width = wordy ? 1180 : 900;
    painter_.fade({{0, 0}, {width, painter_.size().y}},
                  faded(kNight, screen == Screen::Title ? 0.72F : 0.88F), wordy ? 0.6F : 0.8F);
}

/// A long one is set smaller, on up to two lines. Returns the baseline for what follows.
float MenuPage::drawHeading(std::string_view words, float line, Type type, vec4 accent) {
    constexpr float kSmallest = 24;
    constexpr float kWidest = 640;
    const float fitting = type.size * (kWidest - 1) / std::max(painter_.measure(words, type), 1.0F);
    type.size = std::clamp(fitting, kSmallest, type.size);
    painter_.fill({at(line - type.size - 24), {36, 3}}, accent);
    const float height = painter_.paragraph(at(line), kWidest, 2, words, type, kInk);
    return line + height - type.size * type.leading + 44;
}

void MenuPage::drawFigures(float line) {
    constexpr float kPitch = 172;
    constexpr int kMinute = 60;
    const shooter::sim::Score& score = state_.score;
    const auto seconds = static_cast<int>(score.ticks / shooter::sim::kTicksPerSecond);
    const int accuracy = score.shots > 0 ? (100 * score.hits + score.shots / 2) / score.shots : 0;
    const std::array<std::pair<const char*, Words>, 3> figures = {{
        {"Time", Words("{}:{:02}", seconds / kMinute, seconds % kMinute)},
        {"Accuracy", Words("{}%", accuracy)},
        {"Kills", Words("{}", score.kills)},
    }};
    painter_.fill({at(line), {kColumnWidth, 1}}, kRule);
    for (float indent = 0; const auto& [label, figure] : figures) {
        painter_.text(at(line + 30, indent), label, kCaption, kAmber);
        painter_.text(at(line + 74, indent), figure, kFigure, kInk);
        indent += kPitch;
    }
    painter_.fill({at(line + 96), {kColumnWidth, 1}}, kRule);
    const std::string& difficulty =
        difficultyNames()[static_cast<std::size_t>(state_.checkpoint.difficulty)];
    painter_.text(at(line + 124), difficulty, kCaption, kQuietInk);
    painter_.text(at(line + 124, kPitch), Words("Weak points  {}", score.weakPointHits), kCaption,
                  kQuietInk);
    painter_.text(at(line + 124, 2 * kPitch), Words("Deaths  {}", score.deaths), kCaption,
                  kQuietInk);
}

void MenuPage::drawHead() {
    constexpr Type kGameTitle{Face::Title, 64, 0.08F, true, 1.3F};
    const MissionText& text = mission_.text;
    const auto relays = static_cast<int>(mission_.relays.size());
    const auto drawProgress = [&](float line) {
        if (relays > 0) {
            painter_.text(at(line),
                          Words("{} of {} relays cut", state_.progress.relaysCut.count(), relays),
                          kBody, kQuietInk);
        }
    };
    switch (menus_.screen()) {
        case Screen::Title: {
            const float line = drawHeading(text.title, 220, kGameTitle);
            painter_.paragraph(at(line), kColumnWidth, 2, menus_.notice(), kBody, kAmber);
            break;
        }
        case Screen::Briefing:
            painter_.paragraph(at(drawHeading("Briefing", kHeadingLine)), kColumnWidth, 10,
                               text.briefing.empty() ? text.cutRelays : text.briefing, kBody,
                               faded(kInk, 0.9F));
            break;
        case Screen::Pause:
            drawProgress(drawHeading("Paused", kHeadingLine));
            break;
        case Screen::Settings:
            drawHeading("Settings", kFormHeadingLine);
            break;
        case Screen::Keys: {
            drawHeading("Key bindings", kFormHeadingLine);
            const Row& first = menus_.rows().front();
            for (int slot = 0; const char* title : {"Key", "Second key", "Gamepad"}) {
                painter_.text({first.column(slot++).centre().x, first.area.corner.y - 8}, title,
                              kCaption, kQuietInk, Align::Centre);
            }
            break;
        }
        case Screen::Death:
            drawProgress(drawHeading(text.dead, kHeadingLine, kHeading, kAlarm));
            break;
        case Screen::Debrief: {
            const float line = drawHeading(text.won, kHeadingLine);
            drawFigures(line +
                        painter_.paragraph(at(line), kColumnWidth, 4, text.debrief, kBody,
                                           faded(kInk, 0.9F)) +
                        8);
            break;
        }
        case Screen::Play:
            break;
    }
}

void MenuPage::drawOption(const Row& row, vec4 colour) {
    const Option& option = allOptions()[row.index];
    const int value = menus_.settings().*option.value;
    const Rect slider = row.slider();
    const float middle = slider.centre().y;
    if (option.kind == Option::Kind::Slider) {
        const float filled = slider.size.x * static_cast<float>(value - option.least) /
                             static_cast<float>(option.most - option.least);
        painter_.fill({{slider.corner.x, middle - 1}, {slider.size.x, 2}}, kRule);
        painter_.fill({{slider.corner.x, middle - 1}, {filled, 2}}, colour);
        painter_.fill({{slider.corner.x + filled - 2, middle - 7}, {4, 14}}, {vec3(colour), 1});
        painter_.text({slider.end().x + 66, baselineIn(slider, kBody)},
                      Words("{}{}", value, option.unit), kBody, colour, Align::Right);
        return;
    }
    const std::string_view shown = option.kind == Option::Kind::Quality ? qualityChoice(value)
                                   : value != 0                         ? "On"
                                                                        : "Off";
    painter_.text({slider.centre().x, baselineIn(slider, kCaption)}, shown, kCaption, colour,
                  Align::Centre);
    for (const float side : {-1.0F, 1.0F}) {
        const vec2 tip(slider.centre().x + side * slider.size.x / 2, middle);
        for (const float rise : {-5.0F, 5.0F}) {
            painter_.line(tip, tip + vec2(-5 * side, rise), 1.4F, faded(colour, 0.7F));
        }
    }
}

void MenuPage::drawBinding(const Row& row, bool chosen) {
    const auto label = [&](const Rect& cell, std::string_view words, vec4 colour) {
        painter_.paragraph({cell.centre().x, baselineIn(cell, kCaption)}, cell.size.x, 1, words,
                           kCaption, colour, Align::Centre);
    };
    for (int slot = 0; const Key key : menus_.settings().keys[row.index]) {
        const bool current = chosen && slot == menus_.slot();
        const Rect cell = row.column(slot++);
        painter_.outline(cell, current ? kAmber : faded(kRule, key == kNoKey ? 0.4F : 1), 3);
        label(cell, current && menus_.awaitsKey() ? "Press a key" : keyLabel(key),
              current ? kAmber : kInk);
    }
    label(row.column(2), describe(static_cast<Action>(row.index)).onGamepad, kQuietInk);
}

void MenuPage::drawRow(const Row& row) {
    const bool chosen = &row == &menus_.chosen();
    const bool form = menus_.screen() == Screen::Settings || menus_.screen() == Screen::Keys;
    if (chosen) {
        const vec2 margin(0, form ? 1 : 4);
        const Rect bar{row.area.corner + margin - vec2(kInset, 0),
                       row.area.size - 2.0F * margin + vec2(2 * kInset, 0)};
        painter_.fade(bar, faded(kInk, 0.13F), form ? 0.25F : 0.8F);
        painter_.fill({bar.corner, {3, bar.size.y}}, kAmber);
    }
    const Type& type = form ? kBody : kChoice;
    painter_.text({row.area.corner.x, baselineIn(row.area, type)}, row.label, type,
                  chosen ? kInk : kQuietInk);
    if (row.item == Item::Option) {
        drawOption(row, chosen ? kAmber : kQuietInk);
    } else if (row.item == Item::Binding) {
        drawBinding(row, chosen);
    }
}

void MenuPage::drawFoot() {
    constexpr float kBetweenPrompts = 26;
    const Row& row = menus_.chosen();
    const bool pad = menus_.usesGamepad();
    painter_.text(at(kHelpLine), row.help, kSmall, kQuietInk);
    vec2 pen = at(kPromptLine);
    const auto prompt = [&](std::string_view key, std::string_view deed) {
        pen.x += drawPrompt(painter_, pen, key, deed, faded(kInk, 0.55F)) + kBetweenPrompts;
    };
    if (menus_.awaitsKey()) {
        prompt(pad ? "B" : "Esc", "Cancel");
        return;
    }
    prompt(pad ? "A" : "Enter",
           row.item == Item::Option || row.item == Item::Binding ? "Change" : "Select");
    if (row.item == Item::Binding) {
        prompt(pad ? "X" : "Del", "Clear");
    }
    if (menus_.rows().back().item == Item::Back || menus_.screen() == Screen::Pause) {
        prompt(pad ? "B" : "Esc", "Back");
    }
}

void MenuPage::draw() {
    const bool ending = menus_.screen() == Screen::Death || menus_.screen() == Screen::Debrief;
    const float opacity =
        glm::smoothstep(0.0F, ending ? kSlowFadeInTime : kFadeInTime, menus_.age() + 0.02F);
    // From one menu to the next the backdrop stays, so that the picture does not flash.
    painter_.setOpacity(ending ? opacity : 1);
    drawBackdrop();
    painter_.setOpacity(opacity);
    drawHead();
    for (const Row& row : menus_.rows()) {
        drawRow(row);
    }
    drawFoot();
}

}  // namespace

void drawMenus(Painter& painter, const Menus& menus, const Mission& mission,
               const shooter::sim::State& state) {
    if (menus.screen() != Screen::Play) {
        MenuPage(painter, menus, mission, state).draw();
    }
}

}  // namespace salt::app
