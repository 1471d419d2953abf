#include "runtime/shooter/view/collider_overlay.hpp"

#include "common/cache/collision/legend.hpp"
#include "common/cache/collision/pieces.hpp"
#include "common/image/colour.hpp"
#include "runtime/engine/text/theme.hpp"
#include "runtime/shooter/sim/world.hpp"

namespace salt::shooter::view {
namespace {

constexpr float kReach = 40;  // metres; the shader fades what is nearly so far
constexpr float kFaceOpacity = 0.16F;
constexpr float kGroundOpacity = 0.35F;
constexpr Rgba8 kNoEdges = {255, 255, 255, 255};

Rgba8 packed(vec3 colour, float opacity) {
    return {toByte(srgbToLinear(colour.r)), toByte(srgbToLinear(colour.g)),
            toByte(srgbToLinear(colour.b)), toByte(opacity)};
}

/// The corner that faces the longest side, which in a box is no edge but a face's diagonal.
std::size_t squareCorner(const Triangle& triangle) {
    return std::ranges::max({0, 1, 2}, {}, [&](int corner) {
        return glm::distance(triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]);
    });
}

}  // namespace

ColliderOverlay::ColliderOverlay(render::Gpu& gpu, const sim::World& world)
    : gpu_(gpu),
      world_(world),
      program_(
          gpu.build("shaders/effects/collider.vert.glsl", "shaders/effects/collider.frag.glsl")) {
    using device::Number;
    layout_.feed(0, buffer_, sizeof(Corner), device::Step::Vertex,
                 {{3, Number::Float, offsetof(Corner, position)},
                  {4, Number::UnitByte, offsetof(Corner, colour)},
                  {4, Number::UnitByte, offsetof(Corner, edges)}});
}

void ColliderOverlay::gather(vec3 eye) {
    corners_.clear();
    const Bounds near{eye - kReach, eye + kReach};
    const auto add = [&](const Collider& collider, const Triangle& triangle) {
        const Rgba8 colour = packed(colourOf(collider), kFaceOpacity);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            Rgba8 edges{};
            edges[corner] = 255;
            if (kindOf(collider) != ShapeKind::Triangles) {
                edges[squareCorner(triangle)] = 255;
            }
            corners_.push_back({triangle[corner], colour, edges});
        }
    };
    forEachPiece(world_.collision, near, [&](const Piece& piece) {
        if (!piece.isBox()) {
            add(*piece.collider, piece.corners);
            return;
        }
        for (const Triangle& triangle : trianglesOf(*piece.collider)) {
            add(*piece.collider, triangle);
        }
    });

    const Navigation& grid = world_.paths.grid();
    const ivec2 low = glm::max(grid.columnAt(near.min), 0);
    const ivec2 high = glm::min(grid.columnAt(near.max), grid.size - 1);
    const Rgba8 green = packed(kReachable.colour, kGroundOpacity);
    const float half = grid.cellSize / 2;
    for (int z = low.y; z <= high.y && low.x <= high.x; ++z) {
        const int row = z * grid.size.x;
        for (SpotId id = grid.starts[row + low.x]; id < grid.starts[row + high.x + 1]; ++id) {
            for (const int corner : {0, 1, 2, 2, 1, 3}) {
                const vec3 side = vec3(corner & 1, 0.5F, corner >> 1) * 2.0F - 1.0F;
                corners_.push_back({grid.spots[id].position + side * half, green, kNoEdges});
            }
        }
    }
}

void ColliderOverlay::show(std::optional<vec3> eye) {
    isShown_ = eye.has_value();
    if (eye) {
        gather(*eye);
    }
}

void ColliderOverlay::drawInWorld() {
    if (isShown_ && !corners_.empty()) {
        buffer_.stream(corners_.data(), corners_.size() * sizeof(Corner));
        render::Gpu::use(program_, render::Blend::Premultiplied, render::Depth::Test);
        program_.set("reach", kReach);
        gpu_.drawTriangles(static_cast<int>(corners_.size()), 1, &layout_);
    }
}

void ColliderOverlay::paintLegend(text::Painter& painter) {
    constexpr text::Type kType{.size = 11};
    vec2 at(44, painter.size().y - 64);
    painter.shade({at - vec2(10, 22), {520, 32}}, 14, 0.6F);
    const auto paint = [&](const Swatch& swatch) {
        painter.mark({at - vec2(0, 11), vec2(11)}, vec4(swatch.colour, 1));
        at.x += 44 + painter.text(at + vec2(18, 0), swatch.name, kType, vec4(1));
    };
    std::ranges::for_each(kColliderSwatches, paint);
    paint(kReachable);
}

}  // namespace salt::shooter::view
