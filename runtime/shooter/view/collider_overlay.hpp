#pragma once

#include <optional>
#include <vector>

#include "common/image/image.hpp"
#include "runtime/engine/render/gpu.hpp"
#include "runtime/engine/render/layer.hpp"
#include "runtime/engine/text/painter.hpp"

namespace salt::shooter::sim {
struct World;
}

namespace salt::shooter::view {

/// Draws the colliders and the reachable ground near the eye over the scene.
class ColliderOverlay : public render::Layer {
  public:
    /// Both must outlive it.
    ColliderOverlay(render::Gpu& gpu, const sim::World& world);

    /// In each frame: from where to show them, or nothing to hide them.
    void show(std::optional<vec3> eye);
    void drawInWorld() override;

    /// What the colours mean, along the foot of the page.
    static void paintLegend(text::Painter& painter);

  private:
    struct Corner {
        vec3 position;
        Rgba8 colour;  ///< alpha is the opacity of the face
        Rgba8 edges;   ///< 0 on each edge that is outlined, rising to the opposite corner
    };

    void gather(vec3 eye);

    render::Gpu& gpu_;
    const sim::World& world_;
    render::Program program_;
    device::Buffer buffer_;
    device::VertexLayout layout_;
    std::vector<Corner> corners_;
    bool isShown_ = false;
};

}  // namespace salt::shooter::view
