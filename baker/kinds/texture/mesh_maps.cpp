#include "baker/kinds/texture/mesh_maps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "baker/base/parallel.hpp"
#include "baker/kinds/texture/islands.hpp"
#include "baker/kit/encoding/encode.hpp"
#include "common/math/exact.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::texture {
namespace {

using geometry::TriangleTree;

// Shares of the diagonal of the mesh's bounds.
constexpr float kReach = 0.25F;
constexpr float kEdge = 0.015F;
constexpr float kCage = 0.03F;
constexpr float kLift = 1e-4F;  // of a ray from the surface that it leaves

/// The texels of each square of this side share one set of rays out, and then pool their results.
constexpr int kPoolSide = 4;
constexpr int kPool = kPoolSide * kPoolSide;
constexpr int kRaysOutForOneIn = 4;
constexpr float kNotableShare = 0.02F;

/// Directions about +z, spread by the cosine along a golden spiral.
std::vector<vec3> spiral(int count, std::uint32_t seed) {
    const double start = Random(seed).unit();
    std::vector<vec3> directions;
    for (int index = 0; index < count; ++index) {
        const double share = (index + 0.5) / count;
        const double angle = double{kTau} * (start + index * 0.6180339887498949);
        directions.emplace_back(std::sqrt(share) * exact::cos(angle),
                                std::sqrt(share) * exact::sin(angle), std::sqrt(1 - share));
    }
    return directions;
}

/// `direction`, with its z turned to `normal`.
vec3 about(vec3 normal, vec3 direction) {
    const float sign = normal.z < 0 ? -1.0F : 1.0F;
    const vec3 half = normal + vec3(0, 0, sign);
    direction.z *= -sign;
    return direction - half * (glm::dot(half, direction) / (1 + sign * normal.z));
}

/// How a triangle's position changes with u, and with v.
std::array<vec3, 2> gradientsOf(const Shell::Triangle& triangle) {
    const vec3 first = triangle.positions[1] - triangle.positions[0];
    const vec3 second = triangle.positions[2] - triangle.positions[0];
    const vec2 a = triangle.uvs[1] - triangle.uvs[0];
    const vec2 b = triangle.uvs[2] - triangle.uvs[0];
    const float area = a.x * b.y - a.y * b.x;
    const float scale = area == 0 ? 0 : 1 / area;
    return {(first * b.y - second * a.y) * scale, (second * a.x - first * b.x) * scale};
}

/// As a normal map holds it. Without tangents of the model's own, they follow the triangle's UVs.
vec3 inTangentFrame(const Shell::Triangle& triangle, vec3 weights, vec3 direction) {
    const vec3 normal = unitOr(blend(triangle.normals, weights), triangle.facing);
    vec4 given = blend(triangle.tangents, weights);
    if (given.w == 0) {
        const auto [across, down] = gradientsOf(triangle);
        given = {across, -glm::dot(glm::cross(normal, across), down)};
    }
    const vec3 right = unitOr(vec3(given) - normal * glm::dot(normal, vec3(given)), vec3(0));
    const vec3 up = glm::cross(normal, right) * (given.w < 0 ? -1.0F : 1.0F);
    return {glm::dot(direction, right), glm::dot(direction, up), glm::dot(direction, normal)};
}

TriangleTree treeOf(const Shell& shell) {
    std::vector<TriangleTree::Corners> corners;
    for (const Shell::Triangle& triangle : shell.triangles) {
        corners.push_back(triangle.positions);
    }
    return TriangleTree(corners);
}

class MeshBaker {
  public:
    MeshBaker(const Shell& own, const Shell& seen, const Value& params, std::uint32_t seed)
        : own_(own),
          seen_(seen),
          params_(params),
          size_(params["size"].integer()),
          islands_(own, size_, "mesh/" + params["on"].text()),
          tree_(treeOf(seen)),
          diagonal_(glm::length(own.bounds.size())),
          reach_(metres("mesh_reach", kReach)),
          cage_(metres("mesh_cage", kCage)),
          curvature_(seen, metres("mesh_edge", kEdge)),
          raysOut_(spiral(kPool * params["mesh_rays"].integer(), seed)),
          raysIn_(spiral(kPool * (params["mesh_rays"].integer() / kRaysOutForOneIn), seed)) {}

    MeshMaps bake() {
        maps_ = {
            {size_, size_}, {size_, size_}, {size_, size_}, {size_, size_}, islands_.metresPerTile};
        traced_ = {size_, size_};
        std::vector<int> missed(size_);
        parallelFor(size_, [&](std::size_t y) {
            std::vector<std::uint32_t> scratch;
            for (int x = 0; x < size_; ++x) {
                missed[y] +=
                    covers(x, static_cast<int>(y)) && !sample(x, static_cast<int>(y), scratch) ? 1
                                                                                               : 0;
            }
        });
        Image<vec2> pooled(size_, size_);
        parallelFor(size_, [&](std::size_t y) {
            for (int x = 0; x < size_; ++x) {
                if (covers(x, static_cast<int>(y))) {
                    pooled.at(x, static_cast<int>(y)) = pool(x, static_cast<int>(y));
                }
            }
        });
        float covered = 0;
        for (std::size_t at = 0; at < traced_.pixels.size(); ++at) {
            const std::uint32_t source = islands_.texels.pixels[at].source;
            covered += source == at ? 1 : 0;
            for (Image<vec4>* map : {&maps_.place, &maps_.bearing, &maps_.detail}) {
                map->pixels[at] = map->pixels[source];
            }
            maps_.place.pixels[at].w = pooled.pixels[source].x;
            maps_.detail.pixels[at].w = pooled.pixels[source].y;
            maps_.strides.pixels[at] = maps_.strides.pixels[source];
        }
        float missedShare = 0;
        for (const int count : missed) {
            missedShare += static_cast<float>(count) / covered;
        }
        warnOf(islands_.overlap,
               "lie under several triangles, which all show the first one's maps");
        warnOf(missedShare, "find no detailed mesh within 'mesh_cage'");
        return std::move(maps_);
    }

  private:
    float metres(std::string_view key, float share) const {
        return params_.has(key) ? params_[key].number() : share * diagonal_;
    }

    void warnOf(float share, std::string_view what) {
        if (share > kNotableShare) {
            maps_.warnings.push_back(fmt::format("{:.0f}% of the texels of mesh/{} {}", 100 * share,
                                                 params_["on"].text(), what));
        }
    }

    bool covers(int x, int y) const {
        return std::min(x, y) >= 0 && std::max(x, y) < size_ &&
               islands_.texels.at(x, y).triangle >= 0;
    }

    /// The nearest point along the normal, either way, where the detailed mesh faces as this does.
    std::optional<TriangleTree::Hit> findDetail(vec3 position, vec3 normal) const {
        std::optional<TriangleTree::Hit> nearest;
        for (const vec3 way : {normal, -normal}) {
            const auto hit = tree_.trace(position - way * (kLift * diagonal_), way,
                                         nearest ? nearest->distance : cage_);
            if (hit && glm::dot(seen_.triangles[hit->triangle].facing, normal) > 0) {
                nearest = hit;
            }
        }
        return nearest;
    }

    /// False if the detailed mesh is not found; the texel is then open and flat.
    bool sample(int x, int y, std::vector<std::uint32_t>& scratch) {
        const Islands::Texel& texel = islands_.texels.at(x, y);
        const Shell::Triangle& own = own_.triangles[texel.triangle];
        const auto [across, down] = gradientsOf(own);
        maps_.strides.at(x, y) = glm::max(
            vec2(glm::length(across), glm::length(down)) / static_cast<float>(size_), 1e-9F);
        vec3 position = blend(own.positions, texel.weights);
        vec3 normal = unitOr(blend(own.normals, texel.weights), own.facing);
        std::optional<TriangleTree::Hit> hit = {
            {static_cast<std::uint32_t>(texel.triangle), 0, texel.weights}};
        if (&seen_ != &own_) {
            hit = findDetail(position, normal);
        }
        float curvature = 0;
        traced_.at(x, y) = vec2(1);
        if (hit) {
            const Shell::Triangle& seen = seen_.triangles[hit->triangle];
            position = blend(seen.positions, hit->weights);
            normal = unitOr(blend(seen.normals, hit->weights), seen.facing);
            curvature = curvature_.at(hit->triangle, hit->weights, scratch);
            // Rays start clear of the triangle's edges, where another may stand square on it.
            const vec3 inward = unitOr(blend(seen.positions, vec3(1.0F / 3)) - position, vec3(0));
            traced_.at(x, y) = trace(position + inward * (kLift * diagonal_), normal, seen.facing,
                                     x % kPoolSide + y % kPoolSide * kPoolSide);
        }
        maps_.place.at(x, y) = vec4(position, 0);
        maps_.bearing.at(x, y) = vec4(normal, curvature);
        maps_.detail.at(x, y) = vec4(inTangentFrame(own, texel.weights, normal), 0);
        return hit.has_value();
    }

    /// Occlusion and thickness, from this texel's share of the rays.
    vec2 trace(vec3 position, vec3 normal, vec3 facing, int member) const {
        const vec3 lift = facing * (kLift * diagonal_);
        // A smooth normal leans, and some of its rays would go through their own triangle.
        const auto outward = [&](vec3 ray) {
            ray = about(normal, ray);
            return ray - 2 * std::min(glm::dot(ray, facing), 0.0F) * facing;
        };
        vec2 sum(0);
        for (std::size_t ray = member; ray < raysOut_.size(); ray += kPool) {
            sum.x += tree_.blocks(position + lift, outward(raysOut_[ray]), reach_) ? 0.0F : 1.0F;
        }
        for (std::size_t ray = member; ray < raysIn_.size(); ray += kPool) {
            const auto hit = tree_.trace(position - lift, -outward(raysIn_[ray]), reach_);
            sum.y += hit ? hit->distance / reach_ : 1;
        }
        return sum * float{kPool} / vec2(raysOut_.size(), raysIn_.size());
    }

    /// Averages over one period of the rays' pattern, but not across a seam or round a corner.
    vec2 pool(int x, int y) const {
        constexpr int kHalf = kPoolSide / 2;
        const vec3 position = maps_.place.at(x, y);
        const vec3 normal = maps_.bearing.at(x, y);
        const float nearby = kPoolSide * glm::length(maps_.strides.at(x, y));
        vec3 sum(0);
        for (int down = -kHalf; down <= kHalf; ++down) {
            for (int across = -kHalf; across <= kHalf; ++across) {
                if (!covers(x + across, y + down)) {
                    continue;
                }
                if (glm::distance(vec3(maps_.place.at(x + across, y + down)), position) <= nearby &&
                    glm::dot(vec3(maps_.bearing.at(x + across, y + down)), normal) > 0.5F) {
                    sum += vec3(traced_.at(x + across, y + down), 1) *
                           (std::abs(across) == kHalf ? 0.5F : 1) *
                           (std::abs(down) == kHalf ? 0.5F : 1);
                }
            }
        }
        return vec2(sum) / sum.z;
    }

    const Shell& own_;
    const Shell& seen_;
    const Value& params_;
    int size_;
    Islands islands_;
    TriangleTree tree_;
    float diagonal_;
    float reach_;
    float cage_;
    Curvature curvature_;
    std::vector<vec3> raysOut_;
    std::vector<vec3> raysIn_;
    Image<vec2> traced_;
    MeshMaps maps_;
};

}  // namespace

Schema meshMapsSchema() {
    const auto metres = [](std::string_view name, std::string_view help) {
        return param::number(name, 1, 1e-6, 1e4, help).optional();
    };
    return {
        param::text("on", "", "A [mesh] in whose UVs to bake, instead of a tile").optional(),
        param::text("mesh_detail", "",
                    "A finer [mesh] that gives its normals and shape to that one")
            .optional(),
        metres("mesh_cage", "Metres between the two, at most; by default 3% of the diagonal"),
        metres("mesh_reach", "Metres that rays look; by default a quarter of the diagonal"),
        metres("mesh_edge", "Metres over which an edge curves; by default 1.5% of the diagonal"),
        param::integer("mesh_rays", 16, kRaysOutForOneIn, 256, "Rays a texel, pooled among 16")};
}

MeshMaps bakeMeshMaps(const Model& model, const Model* detailed, const Value& params,
                      std::uint32_t seed) {
    const Shell own(model);
    if (detailed == nullptr) {
        return MeshBaker(own, own, params, seed).bake();
    }
    const Shell seen(*detailed);
    return MeshBaker(own, seen, params, seed).bake();
}

std::vector<glsl::ShaderImage> imagesOf(const MeshMaps& maps) {
    return {{maps.place}, {maps.bearing}, {maps.detail}};
}

Image<vec4> normalsOnMesh(const MeshMaps& maps, const Image<float>& heights) {
    Image<vec4> normals = encoding::normalsFromHeight(heights, 1, encoding::Edges::Clamp);
    for (std::size_t at = 0; at < normals.pixels.size(); ++at) {
        const vec3 base = maps.detail.pixels[at];
        const vec2 slope =
            vec2(normals.pixels[at]) / normals.pixels[at].z / maps.strides.pixels[at];
        // A normal map has no z of its own, so cannot point into the surface.
        const float height = std::max(base.z, 0.05F);
        normals.pixels[at] = vec4(glm::normalize(vec3(vec2(base) + slope * height, height)), 0);
    }
    return normals;
}

}  // namespace salt::kinds::texture
