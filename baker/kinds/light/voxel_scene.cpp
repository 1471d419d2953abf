#include "baker/kinds/light/voxel_scene.hpp"

#include <glm/matrix.hpp>
#include <utility>

#include "baker/kit/geometry/lod.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/model/livery.hpp"
#include "common/image/colour.hpp"

namespace salt::kinds::light {
namespace {

/// Samples this close leave no hole that a ray could pass.
constexpr float kSampleSpacing = 0.6F;  // voxels
constexpr float kBrightestAlbedo = 0.9F;

/// A material's colour already includes its own tint; the paint and the dirt multiply it.
vec3 albedoOf(const Material& material, const Vertex& vertex) {
    const vec3 paint =
        hexColour((vertex.paint[0] << 16) | (vertex.paint[1] << 8) | vertex.paint[2]);
    const vec3 dirt = vec3(vertex.colour[0], vertex.colour[1], vertex.colour[2]) / 255.0F;
    return glm::min(material.colour * paint * dirt, kBrightestAlbedo);
}

int stepsAlong(float length) {
    return static_cast<int>(length / kSampleSpacing) + 1;
}

}  // namespace

VoxelScene::VoxelScene(const Bounds& bounds, float voxelSize)
    : origin_(bounds.min),
      voxelSize_(voxelSize),
      volume_(ivec3(glm::ceil(bounds.size() / voxelSize))),
      colourSums_(volume_.bricks().size(), vec4(0)) {}

void VoxelScene::addTriangle(vec3 a, vec3 b, vec3 c, vec3 albedo) {
    a = toVoxels(a);
    b = toVoxels(b);
    c = toVoxels(c);
    const vec3 low = glm::min(a, glm::min(b, c));
    const vec3 high = glm::max(a, glm::max(b, c));
    const vec3 size = volume_.size();
    if (glm::clamp(low, vec3(-1e9F), size) != low || glm::max(high, vec3(0)) != high) {
        return;
    }
    // Rows run parallel to the shortest side, bc, so that slivers take few samples.
    for (int turn = 0; turn < 2; ++turn) {
        if (glm::distance(b, c) > glm::min(glm::distance(a, b), glm::distance(a, c))) {
            a = std::exchange(b, std::exchange(c, a));
        }
    }
    const int rows = stepsAlong(glm::max(glm::distance(a, b), glm::distance(a, c)));
    const int widest = stepsAlong(glm::distance(b, c));
    const float area = glm::length(glm::cross(b - a, c - a));
    const float weight =
        area / static_cast<float>(rows + 1) / static_cast<float>(widest + 1) + 1e-6F;
    for (int row = 0; row <= rows; ++row) {
        const float down = static_cast<float>(row) / static_cast<float>(rows);
        const int columns = widest * row / rows + 1;
        const vec3 left = a + (b - a) * down;
        const vec3 step = (c - b) * (down / static_cast<float>(columns));
        for (int column = 0; column <= columns; ++column) {
            const ivec3 voxel(glm::floor(left + step * static_cast<float>(column)));
            if (volume_.contains(voxel)) {
                volume_.fill(voxel);
                colourSums_[volume_.brickOf(voxel)] += vec4(albedo, 1) * weight;
            }
        }
    }
}

void VoxelScene::addModel(const Model& model) {
    forEachFace(model, [&](const Face& face) {
        addTriangle(face.corners[0], face.corners[1], face.corners[2], face.albedo);
    });
}

void VoxelScene::forEachFace(const Model& model,
                             const std::function<void(const Face&)>& visit) const {
    for (const Node& node : model.nodes) {
        // A figure that plays a clip is lit from this volume, and would stand in its own dark.
        if (readNodeRole(node.extras) == NodeRole::StandIn) {
            continue;
        }
        const std::size_t flip = glm::determinant(mat3(node.transform)) < 0 ? 1 : 0;
        for (const Primitive& primitive : node.primitives) {
            const Material& material = model.materials[primitive.material];
            if (material.alphaMode != AlphaMode::Opaque) {
                continue;
            }
            const auto corner = [&](std::uint32_t index) {
                return transformPoint(node.transform, primitive.vertices[index].position);
            };
            const Buffer<std::uint32_t>& indices =
                geometry::indicesWithin(primitive, voxelSize_ / 4 / largestScale(node.transform));
            for (std::size_t at = 0; at < indices.size(); at += 3) {
                visit({{corner(indices[at]), corner(indices[at + 1 + flip]),
                        corner(indices[at + 2 - flip])},
                       albedoOf(material, inLivery(primitive.vertices[indices[at]], primitive,
                                                   material, node.livery)),
                       material.doubleSided});
            }
        }
    }
}

vec3 VoxelScene::albedo(ivec3 voxel) const {
    const vec4& sum = colourSums_[volume_.brickOf(voxel)];
    return vec3(sum) / sum.w;
}

}  // namespace salt::kinds::light
