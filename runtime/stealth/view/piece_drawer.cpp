#include "runtime/stealth/view/piece_drawer.hpp"

#include <utility>

#include "common/cache/model/glb.hpp"
#include "common/core/error.hpp"

namespace salt::stealth::view {
namespace {

using namespace sprites;

/// As shaders/sprites/piece.vert.glsl reads it.
struct Instance {
    ivec4 body;
    ivec4 look;
};

/// With a node for each sprite.
Model gatherMeshes(const Scene& scene, const ReadFile& read) {
    Model all{.materials = std::vector<Material>(1)};
    for (const std::string& name : scene.spriteNames) {
        const std::string path = spritePath(name, kSpriteMesh);
        const Model model = readGlb(read(path), path);
        if (model.nodes.size() != 1 || model.nodes[0].primitives.size() != 1) {
            fail("{}: a sprite's mesh must be a single primitive", path);
        }
        all.nodes.emplace_back(model.nodes[0]).primitives[0].material = 0;
    }
    return all;
}

}  // namespace

PieceDrawer::PieceDrawer(const Scene& scene, const ReadFile& read, const SceneTextures& textures)
    : scene_(scene), textures_(textures), meshes_(gatherMeshes(scene, read)) {
    for (const device::VertexLayout* layout : {&std::as_const(quads_), &meshes_.layout()}) {
        layout->feed(assets::Mesh::kFirstFreeAttribute, instances_, sizeof(Instance),
                     device::Step::Instance,
                     {{4, device::Number::Int, offsetof(Instance, body)},
                      {4, device::Number::Int, offsetof(Instance, look)}});
    }
}

void PieceDrawer::upload(std::span<const Shown> pieces) const {
    std::vector<Instance> instances;
    for (const auto& [piece, glow] : pieces) {
        const int front = scene_.sprites[piece.sprite].front;
        const auto order = static_cast<int>(instances.size());
        instances.push_back(
            {textures_.bodyOf(piece), ivec4(piece.sprite, front, piece.lift, glow | order << 8)});
    }
    instances_.stream(instances.data(), instances.size() * sizeof(Instance));
}

void PieceDrawer::drawFlat(render::Gpu& gpu, std::span<const Shown> pieces) const {
    if (!pieces.empty()) {
        upload(pieces);
        gpu.drawTriangles(6, static_cast<int>(pieces.size()), &quads_);
    }
}

void PieceDrawer::drawMeshes(render::Gpu& gpu, std::span<const Shown> pieces) const {
    if (pieces.empty()) {
        return;
    }
    upload(pieces);
    std::vector<device::Draw> draws;
    for (const Shown& shown : pieces) {
        const assets::Mesh::Part& part = meshes_.parts()[shown.piece.sprite];
        draws.push_back({.indexCount = part.details[0].indexCount,
                         .firstIndex = part.details[0].firstIndex,
                         .firstVertex = part.firstVertex,
                         .firstInstance = static_cast<std::uint32_t>(draws.size())});
    }
    gpu.draw(meshes_.layout(), draws);
}

}  // namespace salt::stealth::view
