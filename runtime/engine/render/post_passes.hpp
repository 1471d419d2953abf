#pragma once

#include <array>

#include "runtime/engine/render/camera.hpp"
#include "runtime/engine/render/gpu.hpp"

// From the scene's light to the finished picture, in the order in which they run.
namespace salt::inline engine::render {

/// The camera's own motion, by reprojecting the scene's depth.
class MotionBlurPass {
  public:
    explicit MotionBlurPass(Gpu& gpu);

    /// Call it each frame. Returns `scene` itself if the camera stood still or `seconds` is 0.
    const Target& draw(const Target& scene, const Camera& eye, float seconds);

  private:
    Gpu& gpu_;
    const Variants& program_;
    Target blurred_;
    mat4 earlier_{0};
};

/// Six halvings summed back up, and a horizontal streak from what is brightest.
class BloomPass {
  public:
    explicit BloomPass(Gpu& gpu);

    /// The first level is `shrink` times smaller than the scene.
    void resize(ivec2 sceneSize, int shrink);
    void draw(const Target& scene, float streakThreshold);

    const Target& bloom() const { return up_.front(); }
    const Target& streak() const { return streak_.back(); }
    const Target& smallScene() const { return down_[3]; }

  private:
    struct Step {
        vec4 offsets{0};  ///< in texels of `around`
        float middleWeight = 0;
        float damping = 0;
        float threshold = 0;
    };

    void run(const Target& around, const Target& middle, const Target& result, const Step& step);

    Gpu& gpu_;
    Program program_;
    std::array<Target, 6> down_;
    std::array<Target, 5> up_;
    std::array<Target, 3> streak_;
};

/// Meters the scene and tests how much of the sun is in view, into one texel.
class ExposurePass {
  public:
    explicit ExposurePass(Gpu& gpu);

    const Target& draw(const Target& smallScene, float seconds);

  private:
    Gpu& gpu_;
    Program program_;
    std::array<Target, 2> states_;
};

/// What the lens scatters; then edge smoothing, exposure, tone mapping, grading and grain; then
/// scaling to the picture's own size.
class ColourPass {
  public:
    explicit ColourPass(Gpu& gpu);

    /// Leaves `picture` bound.
    void draw(const Target& scene, const BloomPass& bloom, const Target& exposure,
              const Target& picture, const Frame& frame, bool multisampled);

  private:
    Gpu& gpu_;
    Program lensProgram_;
    Program colourProgram_;
    Program stretchProgram_;
    Target lens_;
    Target unstretched_;
    device::Sampler unfiltered_{kUnfiltered};
};

}  // namespace salt::inline engine::render
