#include "baker/kit/geometry/weathering.hpp"

#include <algorithm>

#include "baker/kit/geometry/deform.hpp"

namespace salt::inline kit::geometry {
namespace {

constexpr float kBandHeight = 0.2F;  // metres
constexpr vec3 kMud(0.42F, 0.32F, 0.22F);
constexpr vec3 kDirt(0.52F, 0.47F, 0.40F);
constexpr float kUndersideShade = 0.45F;
constexpr float kBlotchSize = 1.3F;  // metres
constexpr float kSmudgeSize = 0.33F;
constexpr float kWidestBevel = 0.04F;
constexpr float kWearPatchSize = 0.15F;

/// Whether the band would otherwise smear up a face that is broad enough to show it.
bool needsBandLine(const Bounds& bounds) {
    return bounds.min.y < kBandHeight / 2 && bounds.max.y > 2 * kBandHeight &&
           std::max(bounds.size().x, bounds.size().z) > kBandHeight / 2;
}

bool isBevel(const Mesh& mesh, std::size_t first) {
    constexpr float kTurningCosine = 0.5F;
    float longest = 0;
    float leastCosine = 1;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const MeshVertex& from = mesh.vertices[mesh.indices[first + corner]];
        const MeshVertex& to = mesh.vertices[mesh.indices[first + (corner + 1) % 3]];
        longest = std::max(longest, glm::distance(from.position, to.position));
        leastCosine = std::min(leastCosine, glm::dot(from.normal, to.normal));
    }
    return leastCosine < kTurningCosine &&
           glm::length(mesh.areaNormal(first)) < kWidestBevel * longest;
}

}  // namespace

Mesh weathered(Mesh mesh, const Weathering& weathering, std::uint32_t seed) {
    if (weathering.groundBand > 0 && needsBandLine(mesh.bounds())) {
        mesh = slicedAt(mesh, {0, 1, 0}, kBandHeight);
    }
    return recoloured(std::move(mesh), [&](const MeshVertex& vertex) {
        const float blotches = 0.65F * noise(vertex.position / kBlotchSize, seed) +
                               0.35F * noise(vertex.position / kSmudgeSize, seed + 1);
        const float dirt = weathering.dirt * glm::smoothstep(-0.35F, 0.55F, blotches);
        const float hidden = weathering.occlusion * (1 - vertex.normal.y) / 2;
        const float low = glm::clamp(1 - vertex.position.y / kBandHeight, 0.0F, 1.0F);
        return glm::mix(vec3(1), kDirt, dirt) * glm::mix(1.0F, kUndersideShade, hidden) *
               glm::mix(vec3(1), kMud, weathering.groundBand * low);
    });
}

Mesh wornEdges(const Mesh& mesh, float amount, std::uint32_t seed) {
    Mesh faces{mesh.vertices, {}};
    Mesh bevels{mesh.vertices, {}};
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        (isBevel(mesh, first) ? bevels : faces)
            .addTriangle(mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]);
    }
    faces.append(recoloured(std::move(bevels), [&](const MeshVertex& vertex) {
        const float patch =
            glm::smoothstep(-0.7F, 0.5F, noise(vertex.position / kWearPatchSize, seed));
        return vec3(1 + amount * patch);
    }));
    return faces;
}

}  // namespace salt::inline kit::geometry
