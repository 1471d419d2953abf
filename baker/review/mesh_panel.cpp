#include "baker/review/mesh_panel.hpp"

#include "baker/kit/geometry/lod.hpp"
#include "baker/review/collider_view.hpp"
#include "baker/review/model_view.hpp"
#include "baker/review/sheet.hpp"
#include "common/cache/model/glb.hpp"
#include "common/core/error.hpp"

namespace salt::review {
namespace {

/// Yaw and pitch, in degrees.
constexpr std::array<vec2, 3> kViews = {{{32, 16}, {-80, 6}, {-142, 32}}};

std::size_t trianglesWithin(const Model& model, float error) {
    std::size_t count = 0;
    for (const Node& node : model.nodes) {
        for (const Primitive& primitive : node.primitives) {
            count += geometry::indicesWithin(primitive, error).size() / 3;
        }
    }
    return count;
}

}  // namespace

Panel drawMeshPanel(const AssetView& asset, int cell) {
    const std::string& path = asset.entry.files.at(0).path;
    const Model model = readGlb(asset.read(path), path);
    const ModelView view(model, {.read = asset.read});
    Panel panel{.picture = Image<Rgba8>(cell * static_cast<int>(kViews.size() + 1), cell)};
    int left = 0;
    for (const vec2 angles : kViews) {
        paste(panel.picture, view.draw(ivec2(cell), radians(angles.x), radians(angles.y)),
              {left, 0});
        left += cell;
    }
    Bounds frame = boundsOf(model);
    for (const Collider& collider : model.colliders) {
        frame.add(collider.box);
    }
    paste(panel.picture,
          ModelView(modelOfColliders(model.colliders), {.frame = frame})
              .draw(ivec2(cell), radians(kViews[0].x), radians(kViews[0].y)),
          {left, 0});
    const vec3 size = glm::max(boundsOf(model).size(), vec3(0));
    panel.caption = fmt::format("{:.2f} x {:.2f} x {:.2f} m, triangles {}", size.x, size.y, size.z,
                                trianglesWithin(model, 0));
    for (const float error : geometry::kLodErrors) {
        panel.caption += fmt::format(" / {}", trianglesWithin(model, error));
    }
    panel.caption += "; colliders: " + describeColliders(model.colliders);
    return panel;
}

}  // namespace salt::review
