#include "runtime/shooter/view/pages.hpp"

#include "runtime/engine/text/theme.hpp"
#include "runtime/shooter/view/controls.hpp"

namespace salt::shooter::view {
namespace {

using namespace game;
using namespace text;

void drawFigures(Painter& painter, const sim::State& state, float line) {
    constexpr float kPitch = 172;
    constexpr int kMinute = 60;
    const sim::Score& score = state.score;
    const auto seconds = static_cast<int>(score.ticks / sim::kTicksPerSecond);
    const int accuracy = score.shots > 0 ? (100 * score.hits + score.shots / 2) / score.shots : 0;
    const std::array<std::pair<const char*, Words>, 3> figures = {{
        {"Time", Words("{}:{:02}", seconds / kMinute, seconds % kMinute)},
        {"Accuracy", Words("{}%", accuracy)},
        {"Kills", Words("{}", score.kills)},
    }};
    painter.fill({onPage(painter, line), {kColumnWidth, 1}}, kRule);
    for (float indent = 0; const auto& [label, figure] : figures) {
        painter.text(onPage(painter, line + 30, indent), label, kCaption, kAmber);
        painter.text(onPage(painter, line + 74, indent), figure, kFigure, kInk);
        indent += kPitch;
    }
    painter.fill({onPage(painter, line + 96), {kColumnWidth, 1}}, kRule);
    const std::string& difficulty =
        difficultyNames()[static_cast<std::size_t>(state.checkpoint.difficulty)];
    painter.text(onPage(painter, line + 124), difficulty, kCaption, kQuietInk);
    painter.text(onPage(painter, line + 124, kPitch), Words("Weak points  {}", score.weakPointHits),
                 kCaption, kQuietInk);
    painter.text(onPage(painter, line + 124, 2 * kPitch), Words("Deaths  {}", score.deaths),
                 kCaption, kQuietInk);
}

}  // namespace

Page pageOf(Screen screen, const Offer& offer) {
    const auto when = [](bool offered, const Choice& choice) {
        return offered ? choice : Choice();
    };
    const auto play = [](const char* label, const char* help, int order) {
        return Choice{label, help, Screen::Play, order};
    };
    const bool own = !offer.isScripted;
    const Choice title = when(own, {"Title screen", "", Screen::Title, kAbandon});
    switch (screen) {
        case Screen::Title:
            return {{when(offer.hasCheckpoint,
                          play("Continue", "From the last relay that you cut.", kContinue)),
                     offer.hasMission ? Choice{"New game", "", Screen::Briefing}
                                      : play("Explore", "", kPlay),
                     kSettings, kQuit}};
        case Screen::Briefing:
            return {{play("Easy", "The machines hit softly, and give long warnings.", kEasy),
                     play("Normal", "Keep moving, and use cover.", kNormal),
                     play("Hard", "More of them attack at once, sooner and harder.", kHard), kBack},
                    static_cast<std::size_t>(offer.difficulty)};
        case Screen::Pause:
            return {
                {kResume,
                 when(own, play("Last checkpoint", "Gives up what you have done since.", kRetry)),
                 kSettings, title, kQuit}};
        case Screen::Death:
            return {{play("Try again", "From the last checkpoint.", kRetry), title, kQuit}};
        case Screen::Debrief:
            return {{when(own, {"Play again", "", Screen::Briefing, kAbandon}), title, kQuit}};
        default:
            return {};
    }
}

float paintPage(Painter& painter, Screen screen, const Mission& mission, const sim::State& state) {
    constexpr Type kGameTitle{Face::Title, 64, 0.08F, true, 1.3F};
    constexpr float kTitleLine = 220;
    const MissionText& text = mission.text;
    const auto prose = [&](float line, int mostLines, std::string_view words) {
        return line + painter.paragraph(onPage(painter, line), kColumnWidth, mostLines, words,
                                        kBody, faded(kInk, 0.9F));
    };
    if (screen == Screen::Title) {
        return drawHeading(painter, text.title, kTitleLine, kGameTitle);
    }
    if (screen == Screen::Briefing) {
        return prose(drawHeading(painter, "Briefing"), 10,
                     text.briefing.empty() ? text.cutRelays : text.briefing);
    }
    if (screen == Screen::Debrief) {
        const float line = prose(drawHeading(painter, text.won), 4, text.debrief);
        drawFigures(painter, state, line + 8);
        return line;
    }
    const float line = screen == Screen::Pause
                           ? drawHeading(painter, "Paused")
                           : drawHeading(painter, text.dead, kHeadingLine, kHeading, kAlarm);
    if (!mission.relays.empty()) {
        painter.text(
            onPage(painter, line),
            Words("{} of {} relays cut", state.progress.relaysCut.count(), mission.relays.size()),
            kBody, kQuietInk);
    }
    return line;
}

}  // namespace salt::shooter::view
