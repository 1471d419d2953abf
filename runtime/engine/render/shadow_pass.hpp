#pragma once

#include <optional>
#include <vector>

#include "runtime/engine/render/preset.hpp"
#include "runtime/engine/render/scene.hpp"

namespace salt::inline engine::render {

/// Draws the two depth maps that are fitted to the level: the sun's, and the rain's from above.
/// What never moves is drawn once, unless it was baked. Moving casters are drawn over a copy, and
/// only the rectangles that they covered are copied again. Where the sun `reachesFar`, a third and
/// coarser map holds the fixed shadows of the land round the level.
class ShadowPass {
  public:
    ShadowPass(Gpu& gpu, const OptionalPrograms& optional, assets::TextureReader& reader,
               const Bounds& extent, vec3 toSun, bool reachesFar);

    /// Draws what is out of date, and leaves both maps bound to their texture units.
    void draw(Scene& scene, const Camera& eye, const Preset& preset);
    /// For Gpu::rehearse, as the first frame may see no moving shadow.
    void rehearse(const DrawList& samples, const assets::MaterialMaps& maps);
    void describe(WorldUniforms& world) const;

  private:
    struct Rectangle {
        ivec2 corner;
        ivec2 size;
    };

    void drawDepth(Scene& scene, const Camera& camera, Purpose purpose, const Target& target);
    /// False if the cache has no such map of the target's size.
    static bool load(const Texture& baked, const Target& target);

    Gpu& gpu_;
    const OptionalPrograms& optional_;
    /// Kept until a preset has its size, by when the cache may have been overwritten.
    Texture bakedSun_;
    Texture bakedRain_;
    Bounds extent_;
    Camera sun_;
    Camera rain_;
    std::optional<Camera> farSun_;
    Program program_;
    // Outside a map its border is read, which is as far away as can be: nothing is in the way.
    device::Sampler comparing_{{device::Filter::Linear, device::Wrap::Border, true}};
    device::Sampler nearest_{{device::Filter::Nearest, device::Wrap::Border}};
    Target fixed_;
    Target shadow_;
    Target cover_;
    Target far_;
    std::vector<Rectangle> soiled_;
    int framesSinceDrawn_ = 0;
};

}  // namespace salt::inline engine::render
