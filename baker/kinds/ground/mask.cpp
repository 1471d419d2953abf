#include "baker/kinds/ground/ground_maps.hpp"

#include <algorithm>

#include "baker/base/parallel.hpp"
#include "baker/kit/canvas/canvas.hpp"
#include "common/cache/level/ground_map.hpp"
#include "common/math/exact.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::ground {
namespace {

using canvas::ease;

// All in metres.
constexpr float kSwellLength = 7;
constexpr float kSwellHeight = 0.075F;
constexpr float kHighestCrown = 0.03F;
constexpr float kWheelTrack = 2;
constexpr float kRutWidth = 0.5F;
constexpr float kRutDepth = 0.007F;
constexpr float kLaneHalfWidth = 2.4F;
constexpr float kDrivenInRain = 1.6F;  // how far damp reaches under a roof

enum Channel { Height, Damp, Oil, Wear };

/// The mask while it is drawn. Its height is in metres above the waterline.
class Mask {
  public:
    Mask(int size, const Square& square, std::uint32_t seed)
        : image_(size, size), square_(square), seed_(seed) {}

    /// Noise with features about `length` apart, which repeats with the mask.
    float noise(vec2 place, float length, int octaves, std::uint32_t stream) const {
        const float period = std::max(1.0F, std::round(square_.side / length));
        return canvas::fbm((place - square_.origin) / square_.side * period, octaves,
                           seed_ + 101 * stream, 0.5F, static_cast<int>(period));
    }

    /// Calls `change` for each texel between two corners.
    void within(vec2 low, vec2 high, const std::function<void(vec2 place, vec4& texel)>& change) {
        const auto size = static_cast<float>(image_.width);
        const float pitch = square_.side / size;
        const ivec2 first(glm::clamp(glm::floor((low - square_.origin) / pitch), 0.0F, size));
        const ivec2 end(glm::clamp(glm::ceil((high - square_.origin) / pitch), 0.0F, size));
        parallelFor(std::max(end.y - first.y, 0), [&](std::size_t row) {
            const int y = first.y + static_cast<int>(row);
            for (int x = first.x; x < end.x; ++x) {
                change(square_.origin + (vec2(x, y) + 0.5F) * pitch, image_.at(x, y));
            }
        });
    }

    void everywhere(const std::function<void(vec2 place, vec4& texel)>& change) {
        within(square_.origin, square_.origin + square_.side, change);
    }

    /// The height below which `share` of the ground lies.
    float heightOfShare(float share) const {
        std::vector<float> heights;
        for (const vec4& texel : image_.pixels) {
            heights.push_back(texel[Height]);
        }
        const auto nth =
            heights.begin() + static_cast<int>(share * static_cast<float>(heights.size() - 1));
        std::ranges::nth_element(heights, nth);
        return *nth;
    }

    Mask blank() const { return {image_.width, square_, seed_}; }

    /// Of the middle of a texel.
    vec4 at(vec2 place) const {
        const ivec2 texel((place - square_.origin) / square_.side *
                          static_cast<float>(image_.width));
        return image_.at(texel.x, texel.y);
    }

    Image<vec4> take() { return std::move(image_); }

  private:
    Image<vec4> image_;
    Square square_;
    std::uint32_t seed_;
};

vec2 flat(vec3 point) {
    return {point.x, point.z};
}

void laySwell(Mask& mask, const Value& params) {
    const float damp = params["damp"].number();
    mask.everywhere([&](vec2 place, vec4& texel) {
        const vec2 warp(mask.noise(place, 4, 1, 1), mask.noise(place, 4, 1, 2));
        texel[Height] = kSwellHeight * mask.noise(place + 3.0F * warp, kSwellLength, 5, 3);
        texel[Damp] = damp * (0.65F + 0.35F * ease(0.3F, 0.6F, mask.noise(place, 3, 3, 4)));
    });
    const float flooded = params["flooded"].number();
    // Dry ground lies so high that not even a rut reaches the damp fringe.
    const float waterline =
        mask.heightOfShare(flooded) - (flooded == 0 && damp == 0 ? kHighestCrown : 0);
    mask.everywhere([&](vec2, vec4& texel) { texel[Height] -= waterline; });
}

float distanceToLine(vec2 place, const canvas::Line& line) {
    float nearest = 1e30F;
    for (std::size_t index = 1; index < line.size(); ++index) {
        const vec2 along = line[index] - line[index - 1];
        const vec2 offset = place - line[index - 1];
        const float share = glm::dot(offset, along) / std::max(glm::dot(along, along), 1e-9F);
        const vec2 across = offset - along * glm::clamp(share, 0.0F, 1.0F);
        nearest = std::min(nearest, glm::dot(across, across));
    }
    return std::sqrt(nearest);
}

/// Wheels sink two ruts and polish them; engines drip between.
void wearLane(Mask& mask, const canvas::Line& path) {
    const Bounds bounds = canvas::Path{{path}}.bounds();
    mask.within(vec2(bounds.min) - kLaneHalfWidth, vec2(bounds.max) + kLaneHalfWidth,
                [&](vec2 place, vec4& texel) {
                    const float aside = distanceToLine(place, path);
                    if (aside > kLaneHalfWidth) {
                        return;
                    }
                    const float wander = 0.5F * (mask.noise(place, 5, 2, 5) - 0.5F);
                    const float rut =
                        ease(kRutWidth, 0, std::abs(aside + wander - kWheelTrack / 2));
                    const float use = 0.4F + 1.2F * mask.noise(place, 2.5F, 3, 6);
                    const float lane = ease(kLaneHalfWidth, kWheelTrack / 2, aside);
                    const float drips = ease(0.55F, 0.8F, mask.noise(place, 0.7F, 3, 7));
                    texel[Height] -= kRutDepth * rut * use;
                    texel[Wear] = std::max(texel[Wear], use * (0.3F * lane + 0.6F * rut));
                    texel[Oil] = std::max(texel[Oil], 0.55F * drips * ease(0.6F, 0.1F, aside));
                });
}

struct Blot {
    vec2 centre;
    vec2 size;
    float yaw = 0;
};

Blot blotOf(const Value& entry) {
    return {entry["at"].vec2(), entry["size"].vec2(), radians(entry["yaw"].number())};
}

/// Calls `change` with a distance that is 0 in the blot's middle and 1 on its ragged edge.
void aroundBlot(Mask& mask, const Blot& blot, const std::function<void(float, vec4&)>& change) {
    const vec2 right(exact::cos(blot.yaw), -exact::sin(blot.yaw));
    const float reach = 1.5F * std::max(blot.size.x, blot.size.y);
    const float lobe = 0.6F * std::min(blot.size.x, blot.size.y);
    mask.within(blot.centre - reach, blot.centre + reach, [&](vec2 place, vec4& texel) {
        const vec2 offset = place - blot.centre;
        const vec2 local(glm::dot(offset, right), glm::dot(offset, {-right.y, right.x}));
        const float distance = glm::length(2.0F * local / blot.size);
        if (distance < 3) {
            change(distance * (0.5F + mask.noise(place, lobe, 4, 8)), texel);
        }
    });
}

void sinkPuddle(Mask& mask, const Blot& blot, float depth) {
    aroundBlot(mask, blot, [&](float distance, vec4& texel) {
        const float bowl = std::min(depth * (distance * distance - 1), texel[Height]);
        texel[Height] = glm::mix(texel[Height], bowl, ease(1.8F, 1, distance));
        texel[Damp] = std::max(texel[Damp], ease(1.8F, 1, distance));
    });
}

/// Rooms that touch make one dry floor, with no damp line between them.
void dryIndoors(Mask& mask, const Level& level) {
    Mask roofs = mask.blank();
    for (const Room& room : level.indoors) {
        const vec2 size = flat(room.box.size());
        const float reach = std::clamp(std::min(size.x, size.y) / 4, 0.01F, kDrivenInRain);
        const float radius = glm::length(size / 2.0F + reach);
        const vec2 centre = flat(room.box.centre());
        const mat4 unturning = room.unturning();
        roofs.within(centre - radius, centre + radius, [&](vec2 inWorld, vec4& share) {
            const vec2 place = flat(transformPoint(unturning, {inWorld.x, 0, inWorld.y}));
            const vec2 overlap = glm::min(place + reach, flat(room.box.max)) -
                                 glm::max(place - reach, flat(room.box.min));
            const vec2 part = glm::max(overlap, 0.0F) / (2 * reach);
            share.x += part.x * part.y;
        });
    }
    mask.everywhere([&](vec2 place, vec4& texel) {
        if (const float roofed = roofs.at(place).x; roofed > 0) {
            const float dry =
                ease(0.35F, 0.8F, roofed + 0.3F * (mask.noise(place, 1, 3, 9) - 0.5F));
            texel[Height] = glm::mix(texel[Height], kHighestCrown, dry);
            texel[Damp] *= 1 - dry;
        }
    });
}

}  // namespace

Image<vec4> drawMask(const Value& params, const Level& level, const Square& square,
                     std::uint32_t seed) {
    Mask mask(params["size"].integer(), square, seed);
    laySwell(mask, params);
    for (const Value& lane : entriesOf(params["lane"])) {
        wearLane(mask, pathOf(lane["path"]));
    }
    dryIndoors(mask, level);
    if (params["damp"].number() > 0) {
        for (const Bounds& hole : level.roofHoles) {
            sinkPuddle(mask, {flat(hole.centre()), flat(hole.size()) + 1.0F}, 0.012F);
        }
    }
    for (const Value& puddle : entriesOf(params["puddle"])) {
        sinkPuddle(mask, blotOf(puddle), puddle["depth"].number());
    }
    for (const Value& stain : entriesOf(params["oil"])) {
        aroundBlot(mask, blotOf(stain), [](float distance, vec4& texel) {
            texel[Oil] = std::max(texel[Oil], ease(1.5F, 0.4F, distance));
        });
    }
    mask.everywhere([](vec2, vec4& texel) {
        texel[Height] = 0.5F + texel[Height] / kGroundHeightRange;
        texel = glm::clamp(texel, 0.0F, 1.0F);
    });
    return mask.take();
}

}  // namespace salt::kinds::ground
