#include "runtime/shooter/view/hud.hpp"

#include <cmath>

#include "runtime/engine/text/theme.hpp"
#include "runtime/shooter/sim/steering.hpp"
#include "runtime/shooter/sim/triggers.hpp"
#include "runtime/shooter/sim/wiring.hpp"
#include "runtime/shooter/view/controls.hpp"

namespace salt::shooter::view {
namespace {

using namespace text;

using game::Action;
using sim::EventType;

constexpr float kMargin = 44;
constexpr float kGaugeWidth = 180;

constexpr float kCompassLine = 44;
constexpr float kCompassReach = 210;
constexpr float kCompassSweep = radians(70);  // either side

// How long things stay, in seconds.
constexpr float kHitTime = 0.22F;
constexpr float kKillTime = 0.5F;
constexpr float kWoundTime = 1.6F;
constexpr float kPickupTime = 2;
constexpr float kCheckpointTime = 4;

constexpr float kLowHealth = 0.35F;
constexpr float kLowMagazine = 0.2F;

/// 1 for most of `length`, and then fading to 0.
float lingering(float age, float length) {
    return 1 - glm::smoothstep(0.5F * length, length, age);
}

/// Clockwise from where the view faces.
float bearingOf(float yaw, const render::View& view) {
    return sim::wrapAngle(view.yaw - yaw);
}

}  // namespace

Hud::Hud(Painter& painter, const Mission& mission, const sim::Wiring* wiring, bool fairSky)
    : painter_(painter), mission_(mission), wiring_(wiring), fairSky_(fairSky) {}

void Hud::update(const Moment& moment) {
    constexpr float kTrailDelay = 0.4F;  // seconds
    constexpr float kTrailRate = 0.5F;
    for (float* age : {&traces_.hit, &traces_.kill, &traces_.pickup, &traces_.checkpoint}) {
        *age += moment.seconds;
    }
    for (Wound& wound : traces_.wounds) {
        wound.age += moment.seconds;
    }
    const sim::Player& player = moment.state.player;
    const float trailing = player.sinceHurt > kTrailDelay ? kTrailRate * moment.seconds : 0;
    traces_.healthBefore = std::max(traces_.healthBefore - trailing, player.health);

    for (const sim::Event& event : moment.events) {
        if (event.type == EventType::EnemyHit || event.type == EventType::WeakPointHit) {
            traces_.hit = 0;
            traces_.weakPoint = event.type == EventType::WeakPointHit;
        } else if (event.type == EventType::EnemyKilled) {
            traces_.kill = 0;
        } else if (event.type == EventType::Hurt && event.direction != vec3(0)) {
            *std::ranges::max_element(traces_.wounds, {}, &Wound::age) = {
                sim::anglesOf(event.direction).x, 0};
        } else if (event.type == EventType::Pickup) {
            traces_.roundsPicked =
                event.index + (traces_.pickup < kPickupTime ? traces_.roundsPicked : 0);
            traces_.pickup = 0;
        } else if (event.type == EventType::Checkpoint) {
            traces_.checkpoint = 0;
        } else if (event.type == EventType::Retry) {
            traces_ = {};
        }
    }
}

/// North is -Z.
void Hud::drawCompass(const render::View& view) {
    constexpr std::array kPoints = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    constexpr int kTicksToAPoint = 6;
    constexpr int kTicks = kTicksToAPoint * kPoints.size();
    const float middle = painter_.size().x / 2;
    if (fairSky_) {
        // What passes for a cloud in a storm would be a smudge on blue.
        painter_.shade(
            {{middle - kCompassReach + 20, kCompassLine - 22}, {2 * kCompassReach - 40, 26}}, 44,
            0.2F);
    } else {
        painter_.shade({{middle - kCompassReach - 30, -40}, {2 * kCompassReach + 60, 128}}, 80,
                       0.42F);
    }
    for (int tick = 0; tick < kTicks; ++tick) {
        const float share =
            bearingOf(-kTau * static_cast<float>(tick) / kTicks, view) / kCompassSweep;
        const float opacity = 1 - glm::smoothstep(0.7F, 1.0F, std::abs(share));
        const float x = middle + share * kCompassReach;
        if (tick % kTicksToAPoint == 0) {
            const bool cardinal = tick % (2 * kTicksToAPoint) == 0;
            const Type type{Face::Bold, cardinal ? 11.0F : 8.0F, 0.1F};
            painter_.text({x, kCompassLine - 8 + type.size / 2}, kPoints[tick / kTicksToAPoint],
                          type, faded(cardinal ? kInk : kQuietInk, opacity), Align::Centre);
        } else {
            painter_.line({x, kCompassLine - 11}, {x, kCompassLine - 5}, 1.2F,
                          faded(kInk, 0.55F * opacity));
        }
    }
    painter_.mark({{middle - 1, kCompassLine - 27}, {2, 7}}, kInk);
}

/// A goal behind the player waits at the compass's end. The one most nearly ahead is named, and
/// where two distances would overlap, only that of the one more nearly ahead is given.
void Hud::drawGoals(const sim::State& state, const render::View& view) {
    constexpr float kNamedWithin = 60;
    constexpr float kDistanceWidth = 46;
    struct Goal {
        const Site* site = nullptr;
        float offset = 1e9F;
    };
    std::array<Goal, kMostRelays> goals{};
    const bool leaving = state.progress.exitOpen;
    const std::vector<Site>& sites = leaving ? mission_.exits : mission_.relays;
    for (std::size_t index = 0; index < std::min(sites.size(), goals.size()); ++index) {
        if (leaving || !state.progress.relaysCut.has(index)) {
            const float yaw = sim::anglesOf(sites[index].position - view.position).x;
            goals[index] = {
                &sites[index],
                std::clamp(bearingOf(yaw, view) / kCompassSweep, -1.0F, 1.0F) * kCompassReach};
        }
    }
    std::ranges::sort(goals, {}, [](const Goal& goal) { return std::abs(goal.offset); });
    for (auto goal = goals.begin(); goal != goals.end() && goal->site != nullptr; ++goal) {
        const vec2 at(painter_.size().x / 2 + goal->offset, kCompassLine + 9);
        const bool inView = std::abs(goal->offset) < kCompassReach;
        painter_.diamond(at, 6, inView ? 0 : 1.4F, kAmber);
        if (std::none_of(goals.begin(), goal, [&](const Goal& other) {
                return std::abs(other.offset - goal->offset) < kDistanceWidth;
            })) {
            painter_.text(
                at + vec2(0, 22),
                Words("{:.0f} m", glm::distance(goal->site->position, state.player.position)),
                {Face::Bold, 9}, inView ? kInk : kQuietInk, Align::Centre);
        }
        if (goal == goals.begin()) {
            const float opacity =
                1 - glm::smoothstep(kNamedWithin / 2, kNamedWithin, std::abs(goal->offset));
            painter_.paragraph(at + vec2(0, 39), 300, 1, goal->site->label, kCaption,
                               faded(kAmber, opacity), Align::Centre);
        }
    }
}

void Hud::drawObjective(const sim::Progress& progress) {
    constexpr float kWidest = 250;
    constexpr float kPipPitch = 18;
    if (mission_.relays.empty() && mission_.exits.empty()) {
        return;
    }
    const MissionText& text = mission_.text;
    vec2 pen(kMargin, kCompassLine - 3);
    painter_.shade({pen - vec2(10, 14), {150, 40}}, 70, 0.24F);
    pen.y += painter_.paragraph(
        pen, kWidest, 2, progress.exitOpen ? text.reachExit : text.cutRelays, kCaption, kInk);
    for (int relay = 0; relay < std::ssize(mission_.relays); ++relay) {
        const bool cut = relay < progress.relaysCut.count();
        painter_.diamond(pen + vec2(5 + kPipPitch * static_cast<float>(relay), -1), 5.5F,
                         cut ? 0 : 1.2F, cut ? kAmber : kQuietInk);
    }
    painter_.paragraph(pen + vec2(0, 28), kWidest, 1, text.checkpoint, kCaption,
                       faded(kAmber, lingering(traces_.checkpoint, kCheckpointTime)));
}

/// Its gap is the cone in which the next bullet flies.
void Hud::drawCrosshair(const sim::State& state, const render::View& view) {
    constexpr float kArm = 9;
    constexpr float kWidth = 2;
    const sim::Rifle& rifle = state.rifle;
    const vec2 centre = painter_.size() / 2.0F;
    const float gap = 3 + centre.y * std::tan(rifle.spread) / std::tan(view.fieldOfView / 2);
    const float unaimed = 1 - glm::smoothstep(0.0F, 0.5F, rifle.aim);
    const bool ready = rifle.handling == sim::Handling::Ready;
    const vec4 colour = faded(kInk, unaimed * (1 - rifle.lowered) * (ready ? 1 : 0.3F));
    painter_.mark({centre - kWidth / 2, vec2(kWidth)}, faded(kInk, unaimed));
    for (const float start : {-gap - kArm, gap}) {
        painter_.mark({centre + vec2(start, -kWidth / 2), {kArm, kWidth}}, colour);
        painter_.mark({centre + vec2(-kWidth / 2, start), {kWidth, kArm}}, colour);
    }
}

/// Those given, as a cross: white, amber for a weak point, red for a kill. And those taken.
void Hud::drawHits(const render::View& view) {
    constexpr float kWoundRadius = 132;
    const vec2 centre = painter_.size() / 2.0F;
    const bool killed = traces_.kill < kKillTime;
    const vec4 colour =
        killed ? faded(kAlarm, lingering(traces_.kill, kKillTime))
               : faded(traces_.weakPoint ? kAmber : kInk, lingering(traces_.hit, kHitTime));
    const float from = killed ? 9 + 10 * traces_.kill : 7 + 12 * traces_.hit;
    for (const vec2 way : {vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)}) {
        painter_.line(centre + way * from, centre + way * (from + (killed ? 9.0F : 6.0F)),
                      killed ? 2.4F : 1.8F, colour);
    }
    for (const Wound& wound : traces_.wounds) {
        const float bearing = bearingOf(wound.yaw, view);
        const vec4 red = faded(kAlarm, 0.85F * lingering(wound.age, kWoundTime));
        painter_.arc(centre, kWoundRadius, 2, bearing - 0.36F, bearing + 0.36F, red);
        painter_.arc(centre, kWoundRadius + 6, 5, bearing - 0.13F, bearing + 0.13F, red);
    }
}

void Hud::drawHealth(const sim::Player& player) {
    constexpr int kSegments = 4;
    constexpr float kGap = 3;
    constexpr vec2 kSegment{(kGaugeWidth + kGap) / kSegments - kGap, 6};
    const vec2 corner(kMargin, painter_.size().y - kMargin - kSegment.y);
    const vec4 colour = player.health < kLowHealth ? kAlarm : player.health < 1 ? kInk : kQuietInk;
    painter_.shade({corner - vec2(0, 24), {kGaugeWidth, 34}}, 70, 0.24F);
    const vec2 cross = corner + vec2(6, -17);
    painter_.fill({cross - vec2(6, 2), {12, 4}}, {vec3(colour), 1});
    painter_.fill({cross - vec2(2, 6), {4, 12}}, {vec3(colour), 1});
    painter_.text(cross + vec2(15, 7),
                  Words("{:.0f}", std::ceil(100 * std::max(player.health, 0.0F))), {Face::Bold, 14},
                  colour);
    for (int index = 0; index < kSegments; ++index) {
        const auto first = static_cast<float>(index);
        const auto upTo = [&](float health) {
            return Rect{corner + vec2(first * (kSegment.x + kGap), 0),
                        kSegment * vec2(std::clamp(health * kSegments - first, 0.0F, 1.0F), 1)};
        };
        painter_.fill(upTo(1), kRule);
        if (traces_.healthBefore > player.health && player.health * kSegments < first + 1) {
            painter_.fill(upTo(traces_.healthBefore), faded(kAlarm, 0.7F));
        }
        painter_.fill(upTo(player.health), colour);
    }
}

void Hud::drawAmmunition(const sim::Rifle& rifle) {
    constexpr float kMostTicks = 45;
    constexpr Type kReserve{Face::Regular, 14};
    const float capacity = mission_.tuning.rifle.magazine;
    const float share = static_cast<float>(rifle.magazine) / capacity;
    const vec4 colour = rifle.magazine == 0 ? kAlarm : share <= kLowMagazine ? kAmber : kInk;
    const vec2 end = painter_.size() - kMargin;
    painter_.shade({end - vec2(kGaugeWidth, 52), {kGaugeWidth, 56}}, 70, 0.24F);

    // A tick for each round, or for each few in a large magazine.
    const float ticks = std::min(capacity, kMostTicks);
    const float pitch = std::min(kGaugeWidth / ticks, 6.0F);
    for (int index = 0; index < static_cast<int>(ticks); ++index) {
        const auto tick = static_cast<float>(index);
        painter_.fill({end - vec2(tick * pitch + 2, 10), {2, 10}},
                      tick + 0.01F < share * ticks ? colour : kRule);
    }
    vec2 pen = end - vec2(0, 21);
    pen.x -= painter_.text(pen, Words("/ {}", rifle.reserve), kReserve,
                           rifle.reserve > 0 ? kQuietInk : kAlarm, Align::Right) +
             8;
    painter_.text(pen, Words("{}", rifle.magazine), kFigure, colour, Align::Right);
    painter_.text(end - vec2(0, 46), Words("+{}", traces_.roundsPicked), {Face::Bold, 11},
                  faded(kAmber, lingering(traces_.pickup, kPickupTime)), Align::Right);
}

void Hud::drawCentredPrompt(const game::Moment& moment, Action action, std::string_view deed,
                            vec4 colour, bool isHeld) {
    const auto [first, second] = moment.settings.keys[static_cast<std::size_t>(action)];
    const Words key("{}{}", isHeld ? "Hold " : "",
                    moment.usesGamepad
                        ? labelOnGamepad(kControls[static_cast<std::size_t>(action)])
                        : platform::keyLabel(first != platform::kNoKey ? first : second));
    deed = painter_.takeLine(deed, kCaption, painter_.size().x / 2);
    const float width = keyWidth(painter_, key) + painter_.measure(deed, kCaption) + 10;
    const vec2 at = painter_.size() / 2.0F + vec2(-width / 2, 84);
    painter_.shade({at - vec2(0, 12), {width, 24}}, 50, 0.3F);
    drawPrompt(painter_, at, key, deed, colour);
}

/// The one thing that is most worth doing now.
void Hud::drawAdvice(const sim::State& state, const game::Moment& moment) {
    constexpr float kRingRadius = 30;
    const vec2 centre = painter_.size() / 2.0F;
    const sim::Rifle& rifle = state.rifle;
    if (state.progress.relayInReach >= 0) {
        drawCentredPrompt(moment, Action::Use, mission_.text.cutPrompt, kInk, true);
        if (state.progress.cutting > 0) {
            painter_.arc(centre, kRingRadius, 1.5F, 0, kTau, faded(kInk, 0.35F));
            painter_.arc(centre, kRingRadius, 4, 0, kTau * state.progress.cutting, kAmber);
        }
    } else if (wiring_ != nullptr && state.works.inReach >= 0) {
        const Trigger& trigger = wiring_->triggers()[state.works.inReach];
        drawCentredPrompt(
            moment, Action::Use,
            sim::wouldOpen(trigger, state.works) ? trigger.prompt : trigger.closePrompt, kInk);
    } else if (rifle.magazine + rifle.reserve == 0) {
        drawCentredPrompt(moment, Action::Melee, "No ammunition: strike", kAlarm);
    } else if (rifle.handling == sim::Handling::Ready && rifle.reserve > 0 &&
               static_cast<float>(rifle.magazine) <=
                   kLowMagazine * mission_.tuning.rifle.magazine) {
        drawCentredPrompt(moment, Action::Reload, "Reload", kAmber);
    }
}

void Hud::drawRadio(const sim::Radio& radio) {
    constexpr float kWidest = 590;
    constexpr int kMostLines = 10;
    constexpr float kFadeTime = 0.2F;  // seconds
    constexpr vec2 kPadding{18, 13};
    if (radio.line < 0 || radio.line >= std::ssize(mission_.lines)) {
        return;
    }
    const RadioLine& line = mission_.lines[radio.line];
    const float speakerHeight = line.speaker.empty() ? 0 : 19;
    vec2 size(std::min(painter_.measure(line.speaker, kCaption), kWidest),
              speakerHeight + kBody.size * (1 - kBody.leading));
    std::string_view rest = line.text;
    for (int lines = 0; lines < kMostLines && !rest.empty(); ++lines) {
        size.x = std::max(size.x, painter_.measure(painter_.takeLine(rest, kBody, kWidest), kBody));
        size.y += kBody.size * kBody.leading;
    }
    const vec2 corner =
        vec2(painter_.size().x - size.x, 2 * (painter_.size().y - 88 - size.y)) / 2.0F;
    const Rect panel{corner - kPadding, size + 2.0F * kPadding};
    painter_.setOpacity(
        glm::smoothstep(0.0F, kFadeTime, std::min(radio.shownFor, radio.length - radio.shownFor)));
    painter_.fill(panel, faded(kNight, 0.55F));
    painter_.fill({panel.corner, {2, panel.size.y}}, kAmber);
    painter_.paragraph(corner + vec2(0, kCaption.size), kWidest, 1, line.speaker, kCaption, kAmber);
    painter_.paragraph(corner + vec2(0, speakerHeight + kBody.size), kWidest, kMostLines, line.text,
                       kBody, kInk);
}

void Hud::draw(const sim::State& state, const render::View& view, const game::Moment& moment) {
    constexpr float kFadeOutTime = 0.5F;  // seconds
    const sim::Progress& progress = state.progress;
    const bool playing = progress.outcome == sim::Outcome::Playing;
    painter_.setOpacity(playing ? 1 : 1 - progress.sinceEnd / kFadeOutTime);
    drawCompass(view);
    drawGoals(state, view);
    drawObjective(progress);
    drawHits(view);
    drawHealth(state.player);
    drawAmmunition(state.rifle);
    if (playing) {
        drawCrosshair(state, view);
        drawAdvice(state, moment);
        drawRadio(state.radio);
    }
}

}  // namespace salt::shooter::view
