#pragma once

#include <algorithm>
#include <source_location>
#include <span>
#include <string>

#include "baker/base/params.hpp"
#include "baker/kinds/sprite/solid.hpp"
#include "common/cache/sprites/texels.hpp"
#include "common/math/random.hpp"

// What generated sprites are drawn with. They are seen by daylight, lit a little from the upper
// left.
namespace salt::kinds::sprite {

/// sRGB colours from dark to light.
using Ramp = std::array<std::uint32_t, 5>;

constexpr Ramp kStone = {0x3B3D4F, 0x5F6273, 0x868896, 0xABABB0, 0xD3D0C8};
constexpr Ramp kMoss = {0x24402F, 0x35573A, 0x4C7042, 0x6B8A4A, 0x93A75A};
constexpr Ramp kWood = {0x2E2026, 0x50372E, 0x7A5638, 0xA47C4A, 0xCBA668};

/// The colours that glow in built-in sprites.
constexpr std::uint32_t kFlame = 0xFFC857;
constexpr std::uint32_t kFlameCore = 0xFFF6D0;
constexpr std::uint32_t kEmber = 0xF08A3C;
constexpr std::uint32_t kGhostly = 0xC8FFF0;

/// A picture being drawn. Heights count up from the bottom row; what falls outside is dropped.
class Drawing {
  public:
    Drawing(ivec2 size, std::uint32_t seed) : picture_(size.x, size.y), seed_(seed) {}

    int width() const { return picture_.width; }
    int height() const { return picture_.height; }
    Image<Rgba8>& picture() { return picture_; }

    bool has(int x, int up) const {
        return sprites::holds(picture_, {x, up}) && picture_.at(x, height() - 1 - up)[3] != 0;
    }
    void set(int x, int up, std::uint32_t colour) {
        if (sprites::holds(picture_, {x, up})) {
            picture_.at(x, height() - 1 - up) = sprites::opaque(colour);
        }
    }
    void set(int x, int up, const Ramp& ramp, int tone) {
        set(x, up, ramp[std::clamp(tone, 0, 4)]);
    }
    /// Calls `paint(x, up)` for every pixel.
    template <typename Painter>
    void each(const Painter& paint) {
        for (int up = 0; up < height(); ++up) {
            for (int x = 0; x < width(); ++x) {
                paint(x, up);
            }
        }
    }

    /// In [0, 1), fixed by the seed and the two numbers.
    float noise(int first, int second = 0) const {
        return Random(deriveSeed(deriveSeed(seed_, first), second)).unit();
    }
    /// The same, blended smoothly between points `scale` pixels apart.
    float patches(int x, int y, int scale) const {
        const ivec2 cell(x / scale, y / scale);
        const vec2 share = vec2(x % scale, y % scale) / static_cast<float>(scale);
        const auto row = [&](int down) {
            return glm::mix(noise(cell.x + 977 * scale, cell.y + down),
                            noise(cell.x + 977 * scale + 1, cell.y + down), share.x);
        };
        return glm::mix(row(0), row(1), share.y);
    }
    /// From the upright through the middle to the centre of column x.
    float offCentre(int x) const { return static_cast<float>(2 * x + 1 - width()) / 2; }

  private:
    Image<Rgba8> picture_;
    std::uint32_t seed_;
};

struct Art {
    std::string name;
    std::string summary;
    ivec2 size;
    bool resizable = true;
    Solid solid = Solid::Extrude;
    int thickness = 2;
    Schema schema;
    void (*draw)(Drawing& drawing, const Value& params) = nullptr;
    int base = 0;
    std::source_location declaredAt = std::source_location::current();
};

}  // namespace salt::kinds::sprite
