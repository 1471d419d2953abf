#pragma once

#include <cstdint>
#include <functional>

#include "baker/kit/canvas/path.hpp"
#include "common/image/image.hpp"

// Our own rasteriser, because other libraries' pixels differ from one version to the next.
namespace salt::inline kit::canvas {

/// A linear colour and its opacity at each point.
using Paint = std::function<vec4(vec2 point)>;

Paint solid(vec3 colour, float opacity = 1);
Paint linearGradient(vec2 from, vec4 first, vec2 to, vec4 last);
Paint radialGradient(vec2 centre, vec4 inner, float radius, vec4 outer);

enum class Blend {
    Over,
    Atop,   ///< only where there is something already
    Erase,  ///< takes away as much as the paint is opaque
};

class Canvas {
  public:
    /// Transparent. `centre` is the point in its middle, and `height` what it spans from top to
    /// bottom.
    Canvas(ivec2 pixels, float height, vec2 centre = vec2(0));

    vec2 size() const { return vec2(image_.width, image_.height) * pixelSize_; }
    float pixelSize() const { return pixelSize_; }

    /// Anti-aliased: coverage is exact across, and sampled eight times a pixel down.
    void fill(const Path& path, const Paint& paint, Blend blend = Blend::Over);
    void flood(const Paint& paint, Blend blend = Blend::Over);

    /// With colour multiplied by alpha.
    const Image<vec4>& premultiplied() const { return image_; }

  private:
    void blendPixel(int x, int y, float coverage, const Paint& paint, Blend blend);

    Image<vec4> image_;
    float pixelSize_;
    vec2 corner_;
};

/// Straight alpha, in which transparent texels take the colour of the nearest opaque ones, so that
/// filtering draws no dark fringe.
Image<vec4> bleed(const Image<vec4>& premultiplied);

/// From 0 at `from` to 1 at `to`, which may be the lesser.
inline float ease(float from, float to, float value) {
    return glm::smoothstep(0.0F, 1.0F, (value - from) / (to - from));
}

/// Smooth noise in [0, 1] with features a unit apart. With a `period` it repeats that often.
float noise(vec2 point, std::uint32_t seed, int period = 1 << 20);
/// Octaves of it, each twice as fine and `gain` times as strong as the last; also in [0, 1].
float fbm(vec2 point, int octaves, std::uint32_t seed, float gain = 0.5F, int period = 1 << 20);

}  // namespace salt::inline kit::canvas
