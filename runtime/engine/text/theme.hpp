#pragma once

#include "runtime/engine/text/painter.hpp"

// Chalk on the picture itself, with the amber of the port's lamps for what matters now and red for
// harm. Nothing else has a colour.
namespace salt::inline engine::text {

constexpr vec4 kInk{0.95F, 0.95F, 0.92F, 1};
constexpr vec4 kAmber{1, 0.71F, 0.24F, 1};
constexpr vec4 kAlarm{1, 0.27F, 0.2F, 1};
constexpr vec4 kNight{0.016F, 0.026F, 0.036F, 1};

constexpr vec4 faded(vec4 colour, float opacity) {
    return {colour.x, colour.y, colour.z, colour.w * opacity};
}

constexpr vec4 kQuietInk = faded(kInk, 0.66F);
constexpr vec4 kRule = faded(kInk, 0.22F);

constexpr Type kHeading{Face::Title, 34, 0.1F, true, 1.4F};
constexpr Type kChoice{Face::Bold, 13, 0.2F, true};
constexpr Type kCaption{Face::Bold, 9, 0.22F, true};
constexpr Type kBody{Face::Regular, 12, 0.02F};
constexpr Type kSmall{Face::Regular, 10, 0.03F};
constexpr Type kFigure{Face::Bold, 30};

// A menu's page is 720 high, in the middle of the window's height.
constexpr float kLeftMargin = 96;
constexpr float kColumnWidth = 500;
constexpr float kHeadingLine = 168;

inline vec2 onPage(const Painter& painter, float line, float indent = 0) {
    return {kLeftMargin + indent, (painter.size().y - pageSize({16, 9}).y) / 2 + line};
}

/// A long one is set smaller, on up to two lines. Returns the baseline for what follows.
inline float drawHeading(Painter& painter, std::string_view words, float line = kHeadingLine,
                         Type type = kHeading, vec4 accent = kAmber) {
    constexpr float kSmallest = 24;
    constexpr float kWidest = 640;
    const float fitting = type.size * (kWidest - 1) / std::max(painter.measure(words, type), 1.0F);
    type.size = std::clamp(fitting, kSmallest, type.size);
    painter.fill({onPage(painter, line - type.size - 24), {36, 3}}, accent);
    const float height = painter.paragraph(onPage(painter, line), kWidest, 2, words, type, kInk);
    return line + height - type.size * type.leading + 44;
}

constexpr float kKeyHeight = 22;

inline float keyWidth(const Painter& painter, std::string_view name) {
    return std::max(painter.measure(name, kCaption) + 14, kKeyHeight);
}

/// A key's cap and what it does, from the middle of the cap's left edge. Returns their width.
inline float drawPrompt(Painter& painter, vec2 at, std::string_view key, std::string_view deed,
                        vec4 colour = kInk) {
    constexpr float kGap = 10;
    const Rect cap{at - vec2(0, kKeyHeight / 2), {keyWidth(painter, key), kKeyHeight}};
    painter.fill(cap, faded(kNight, 0.4F * colour.a));
    painter.outline(cap, faded(colour, 0.8F), 3);
    const float baseline = at.y + kCaption.size / 2;
    painter.text({cap.centre().x, baseline}, key, kCaption, colour, Align::Centre);
    return cap.size.x + kGap + painter.text({cap.end().x + kGap, baseline}, deed, kCaption, colour);
}

}  // namespace salt::inline engine::text
