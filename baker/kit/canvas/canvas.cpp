#include "baker/kit/canvas/canvas.hpp"

#include <algorithm>
#include <utility>

namespace salt::inline kit::canvas {
namespace {

constexpr int kScansPerRow = 8;

struct Crossing {
    int scan = 0;
    float x = 0;
    int winding = 0;

    auto operator<=>(const Crossing&) const = default;
};

/// Where the path's edges cross each scan line, in order. `path` is in pixels.
std::vector<Crossing> crossingsOf(const Path& path, ivec2 size) {
    const auto scanAt = [&](float y) {
        return static_cast<int>(
            std::ceil(glm::clamp(y, 0.0F, static_cast<float>(size.y)) * kScansPerRow - 0.5F));
    };
    std::vector<Crossing> crossings;
    for (const Line& contour : path.contours) {
        for (std::size_t index = 0; index < contour.size(); ++index) {
            const vec2 from = contour[index];
            const vec2 to = contour[(index + 1) % contour.size()];
            const int end = scanAt(std::max(from.y, to.y));
            for (int scan = scanAt(std::min(from.y, to.y)); scan < end; ++scan) {
                const float y = (static_cast<float>(scan) + 0.5F) / kScansPerRow;
                const float x = glm::mix(from.x, to.x, (y - from.y) / (to.y - from.y));
                crossings.push_back({scan, glm::clamp(x, 0.0F, static_cast<float>(size.x)),
                                     from.y < to.y ? 1 : -1});
            }
        }
    }
    std::ranges::sort(crossings);
    return crossings;
}

float latticeValue(int x, int y, std::uint32_t seed) {
    std::uint32_t key = x * 0x9E3779B1U + y * 0x85EBCA77U + seed * 0xC2B2AE3DU;
    key = (key ^ (key >> 15)) * 0x2C1B3C6DU;
    key = (key ^ (key >> 13)) * 0x297A2D39U;
    return static_cast<float>(key >> 8) * 0x1p-24F;
}

}  // namespace

Paint solid(vec3 colour, float opacity) {
    return [=](vec2) { return vec4(colour, opacity); };
}

Paint linearGradient(vec2 from, vec4 first, vec2 to, vec4 last) {
    const vec2 slope = (to - from) / glm::dot(to - from, to - from);
    return [=](vec2 point) {
        return glm::mix(first, last, glm::clamp(glm::dot(point - from, slope), 0.0F, 1.0F));
    };
}

Paint radialGradient(vec2 centre, vec4 inner, float radius, vec4 outer) {
    return [=](vec2 point) {
        return glm::mix(inner, outer, std::min(glm::distance(point, centre) / radius, 1.0F));
    };
}

Canvas::Canvas(ivec2 pixels, float height, vec2 centre)
    : image_(pixels.x, pixels.y, vec4(0)),
      pixelSize_(height / static_cast<float>(pixels.y)),
      corner_(centre - size() / 2.0F) {}

void Canvas::blendPixel(int x, int y, float coverage, const Paint& paint, Blend blend) {
    const vec4 source = paint(corner_ + (vec2(x, y) + 0.5F) * pixelSize_);
    vec4& pixel = image_.at(x, y);
    const float beneath = blend == Blend::Over ? 1 : blend == Blend::Atop ? pixel.a : 0;
    pixel = glm::mix(pixel, vec4(vec3(source), 1) * beneath,
                     glm::clamp(source.a, 0.0F, 1.0F) * coverage);
}

void Canvas::fill(const Path& path, const Paint& paint, Blend blend) {
    const std::vector<Crossing> crossings = crossingsOf(
        path.moved(-corner_).scaled(vec2(1 / pixelSize_)), {image_.width, image_.height});
    // How coverage changes from each pixel to the next, so that a span costs only its two ends.
    std::vector<float> changes(image_.width + 2);
    for (auto next = crossings.begin(); next != crossings.end();) {
        const int row = next->scan / kScansPerRow;
        int first = image_.width;
        int last = 0;
        for (int winding = 0; next != crossings.end() && next->scan / kScansPerRow == row; ++next) {
            const bool wasInside = winding != 0;
            winding += next->winding;
            if (wasInside != (winding != 0)) {
                const int column = static_cast<int>(next->x);
                const float share = next->x - static_cast<float>(column);
                const float step = (wasInside ? -1.0F : 1.0F) / kScansPerRow;
                changes[column] += step * (1 - share);
                changes[column + 1] += step * share;
                first = std::min(first, column);
                last = std::max(last, column + 1);
            }
        }
        float coverage = 0;
        for (int x = first; x <= last; ++x) {
            coverage += std::exchange(changes[x], 0.0F);
            if (coverage > 1e-4F && x < image_.width) {
                blendPixel(x, row, std::min(coverage, 1.0F), paint, blend);
            }
        }
    }
}

void Canvas::flood(const Paint& paint, Blend blend) {
    for (int y = 0; y < image_.height; ++y) {
        for (int x = 0; x < image_.width; ++x) {
            if (blend == Blend::Over || image_.at(x, y).a > 0) {
                blendPixel(x, y, 1, paint, blend);
            }
        }
    }
}

Image<vec4> bleed(const Image<vec4>& premultiplied) {
    Image<vec4> coarse((premultiplied.width + 1) / 2, (premultiplied.height + 1) / 2, vec4(0));
    if (premultiplied.pixels.size() > 1) {
        for (int y = 0; y < premultiplied.height; ++y) {
            for (int x = 0; x < premultiplied.width; ++x) {
                coarse.at(x / 2, y / 2) += premultiplied.at(x, y);
            }
        }
        coarse = bleed(coarse);
    }
    Image<vec4> straight = premultiplied;
    for (int y = 0; y < straight.height; ++y) {
        for (int x = 0; x < straight.width; ++x) {
            vec4& pixel = straight.at(x, y);
            const vec3 around = coarse.at(x / 2, y / 2);
            pixel = vec4(pixel.a > 1e-3F ? vec3(pixel) / pixel.a : around, pixel.a);
        }
    }
    return straight;
}

float noise(vec2 point, std::uint32_t seed, int period) {
    const float floorX = std::floor(point.x);
    const float floorY = std::floor(point.y);
    const auto eased = [](float t) { return t * t * (3 - 2 * t); };
    const float across = eased(point.x - floorX);
    const float down = eased(point.y - floorY);
    const auto wrapped = [&](float whole) {
        const int rest = static_cast<int>(whole) % period;
        return rest < 0 ? rest + period : rest;
    };
    const int left = wrapped(floorX);
    const int top = wrapped(floorY);
    const int right = left + 1 == period ? 0 : left + 1;
    const int bottom = top + 1 == period ? 0 : top + 1;
    return glm::mix(
        glm::mix(latticeValue(left, top, seed), latticeValue(right, top, seed), across),
        glm::mix(latticeValue(left, bottom, seed), latticeValue(right, bottom, seed), across),
        down);
}

float fbm(vec2 point, int octaves, std::uint32_t seed, float gain, int period) {
    float sum = 0;
    float total = 0;
    float strength = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += strength * noise(point, seed * 31 + octave, period << octave);
        total += strength;
        strength *= gain;
        point = point * 2.0F + vec2(0.37F, 0.61F);  // the offset keeps the lattices apart
    }
    return sum / total;
}

}  // namespace salt::inline kit::canvas
