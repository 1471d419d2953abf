#include "runtime/stealth/view/piece_drawer.hpp"

#include <epoxy/gl.h>

#include "common/cache/model/glb.hpp"

namespace salt::stealth::view {
namespace {

using namespace sprites;

/// After those of assets::Mesh.
constexpr GLuint kFirstAttribute = 6;
constexpr GLuint kInstanceBinding = 2;

/// As shaders/sprites/piece.vert.glsl reads it.
struct Instance {
    ivec4 body;
    ivec4 look;
};

struct Command {
    std::uint32_t indexCount = 0;
    std::uint32_t instances = 1;
    std::uint32_t firstIndex = 0;
    std::uint32_t firstVertex = 0;
    std::uint32_t firstInstance = 0;
};

/// With a node for each sprite.
Model gatherMeshes(const Scene& scene, const ReadFile& read) {
    Model all;
    for (const std::string& name : scene.spriteNames) {
        const std::string path = spritePath(name, kSpriteMesh);
        const Model model = readGlb(read(path), path);
        if (model.nodes.size() != 1 || model.nodes[0].primitives.size() != 1) {
            fail("{}: a sprite's mesh must be a single primitive", path);
        }
        all.nodes.push_back(model.nodes[0]);
    }
    return all;
}

}  // namespace

PieceDrawer::PieceDrawer(const Scene& scene, const ReadFile& read, const SceneTextures& textures)
    : scene_(scene), textures_(textures), meshes_(gatherMeshes(scene, read)) {
    for (const GLuint array : {GLuint{quads_}, meshes_.vertexArray()}) {
        glVertexArrayVertexBuffer(array, kInstanceBinding, instances_, 0, sizeof(Instance));
        glVertexArrayBindingDivisor(array, kInstanceBinding, 1);
        for (GLuint field = 0; field < 2; ++field) {
            const GLuint attribute = kFirstAttribute + field;
            glVertexArrayAttribIFormat(array, attribute, 4, GL_INT, field * sizeof(ivec4));
            glVertexArrayAttribBinding(array, attribute, kInstanceBinding);
            glEnableVertexArrayAttrib(array, attribute);
        }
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
    render::stream(instances_, instances.data(), instances.size() * sizeof(Instance));
}

void PieceDrawer::drawFlat(render::Gpu& gpu, std::span<const Shown> pieces) const {
    if (!pieces.empty()) {
        upload(pieces);
        gpu.drawTriangles(6, static_cast<int>(pieces.size()), quads_);
    }
}

void PieceDrawer::drawMeshes(render::Gpu& gpu, std::span<const Shown> pieces) const {
    if (pieces.empty()) {
        return;
    }
    upload(pieces);
    std::vector<Command> commands;
    int triangles = 0;
    for (const Shown& shown : pieces) {
        const assets::Mesh::Part& part = meshes_.parts()[shown.piece.sprite];
        commands.push_back({.indexCount = part.details[0].indexCount,
                            .firstIndex = part.details[0].firstIndex,
                            .firstVertex = part.firstVertex,
                            .firstInstance = static_cast<std::uint32_t>(commands.size())});
        triangles += static_cast<int>(part.details[0].indexCount / 3);
    }
    render::stream(commands_, commands.data(), commands.size() * sizeof(Command));
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_);
    glBindVertexArray(meshes_.vertexArray());
    gpu.drawIndirect(0, static_cast<int>(commands.size()), triangles);
}

}  // namespace salt::stealth::view
