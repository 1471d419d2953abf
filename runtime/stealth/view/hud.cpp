#include "runtime/stealth/view/hud.hpp"

#include <algorithm>

#include "common/cache/sprites/lettering.hpp"
#include "common/cache/sprites/texels.hpp"

namespace salt::stealth::view {
namespace {

using namespace sim;
using namespace sprites;

constexpr Rgba8 kInk = opaque(0x0C0A18);
constexpr Rgba8 kParchment = opaque(0xD8D4E0);
constexpr Rgba8 kGold = opaque(0xFFD878);
constexpr Rgba8 kAlarm = opaque(0xFF5648);
constexpr Rgba8 kDim = opaque(0x8890B8);
constexpr int kTitleTicks = 4 * kTicksASecond;
constexpr int kFadeTicks = 20;
constexpr int kMargin = 8;  // pixels

Rgba8 faded(Rgba8 colour, int share, int whole) {
    colour[3] = static_cast<std::uint8_t>(colour[3] * std::clamp(share, 0, whole) / whole);
    return colour;
}

class Hud {
  public:
    Hud(const Scene& scene, const State& state, const Area& view)
        : scene_(scene), state_(state), view_(view), picture_(view.size().x, view.size().y) {}

    void addTitle() {
        const Value& text = scene_.settings["text"];
        if (const int left = kTitleTicks - state_.tick; left > 0) {
            write(text["title"].text(), {middle().x, 18}, 2, faded(kGold, left, kFadeTicks));
            write(text["hint"].text(), {middle().x, 32}, 1, faded(kParchment, left, kFadeTicks));
        }
    }

    /// A diamond that bobs over the goal, or waits at the view's edge on the way there.
    void addGoal() {
        const int bob = std::abs(state_.tick / 10 % 6 - 3);
        const ivec2 at = glm::max(
            glm::min(scene_.goal - view_.low - ivec2(0, bob), view_.size() - kMargin), kMargin);
        for (const auto& [radius, colour] : {std::pair(3, kInk), {2, kGold}}) {
            for (int y = -radius; y <= radius; ++y) {
                const int half = radius - std::abs(y);
                fill({at + ivec2(-half, y), at + ivec2(half + 1, y + 1)}, colour);
            }
        }
    }

    /// Faintly, over whatever hides her.
    void addPlayer(const Piece& player) {
        const Image<Rgba8>& art = scene_.sprites[player.sprite].picture;
        const ivec2 corner = player.at - view_.low - ivec2(art.width / 2, art.height - 1);
        for (int y = 0; y < art.height; ++y) {
            for (int x = 0; x < art.width; ++x) {
                const Rgba8 pixel = art.at(player.mirrored ? art.width - 1 - x : x, y);
                if (const ivec2 at = corner + ivec2(x, y); pixel[3] != 0) {
                    fill({at, at + 1}, faded(pixel, 1, 2));
                }
            }
        }
    }

    void addAlarm() {
        constexpr int kWidth = 12;
        const int tall = scene_.sprites[scene_.playerFrames[0]].picture.height;
        const ivec2 bar = state_.at() - view_.low - ivec2(kWidth / 2, tall + 4);
        fill({bar - 1, bar + ivec2(kWidth + 1, 3)}, kInk);
        fill({bar, bar + ivec2(1 + (kWidth - 1) * state_.alarm / kTicksToBeCaught, 2)}, kAlarm);
        write("!", bar + ivec2(kWidth / 2, -8), 2, kAlarm);
    }

    void addWash() {
        const Rgba8 wash = hasWon() ? Rgba8{255, 208, 130, 46} : Rgba8{110, 0, 16, 60};
        fill({{0, 0}, view_.size()}, faded(wash, state_.sinceEnd + 4, kFadeTicks));
    }

    /// In the half of the view that the player is not in.
    void addEnding(const std::string& again) {
        const bool isHigh = state_.at().y - view_.low.y < middle().y + kMargin;
        const ivec2 at(middle().x, view_.size().y * (isHigh ? 3 : 1) / 4);
        fill({{0, at.y - 22}, {view_.size().x, at.y + 22}}, faded(kInk, 3, 4));
        write(scene_.settings["text"][hasWon() ? "won" : "caught"].text(), at - ivec2(0, 6), 3,
              hasWon() ? kGold : kAlarm);
        const std::string time =
            hasWon() ? fmt::format("{:.1f} seconds.  ", 1.0 * state_.tick / kTicksASecond) : "";
        write(time + again, at + ivec2(0, 12), 1, kParchment);
    }

    void addStatus(std::string_view status) {
        write(status, {kMargin + letter(status).width / 2, view_.size().y - kMargin}, 1, kDim);
    }

    Image<Rgba8>& picture() { return picture_; }

  private:
    bool hasWon() const { return state_.outcome == Outcome::Won; }
    ivec2 middle() const { return view_.size() / 2; }

    void fill(Area area, Rgba8 colour) {
        area = area.within({{0, 0}, view_.size()});
        for (int y = area.low.y; y < area.high.y && !area.empty(); ++y) {
            std::fill_n(&picture_.at(area.low.x, y), area.size().x, colour);
        }
    }

    /// Outlined, and smaller than `scale` if it would not fit.
    void write(std::string_view text, ivec2 centre, int scale, Rgba8 colour) {
        const Image<std::uint8_t> ink = letter(text);
        scale = std::clamp(view_.size().x / (ink.width + 1), 1, scale);
        const ivec2 corner = centre - sizeOf(ink) * scale / 2;
        for (const int border : {1, 0}) {
            for (int index = 0; index < std::ssize(ink.pixels); ++index) {
                const ivec2 at = corner + ivec2(index % ink.width, index / ink.width) * scale;
                if (ink.pixels[index] != 0) {
                    fill({at - border, at + scale + border},
                         border > 0 ? faded(kInk, colour[3], 255) : colour);
                }
            }
        }
    }

    const Scene& scene_;
    const State& state_;
    Area view_;
    Image<Rgba8> picture_;
};

}  // namespace

Image<Rgba8> drawHud(const Scene& scene, const State& state, const Cast& cast, const Area& view,
                     const Captions& captions) {
    Hud hud(scene, state, view);
    if (state.outcome != Outcome::Playing) {
        hud.addWash();
        hud.addEnding(captions.again);
    } else {
        hud.addTitle();
        if (cast.player) {
            hud.addGoal();
        }
    }
    if (cast.player) {
        hud.addPlayer(*cast.player);
    }
    if (state.alarm > 0 && state.outcome != Outcome::Won) {
        hud.addAlarm();
    }
    hud.addStatus(captions.status);
    return std::move(hud.picture());
}

}  // namespace salt::stealth::view
