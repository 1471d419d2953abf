#include "baker/kinds/level/site.hpp"

#include <algorithm>

#include "baker/kinds/level/instances.hpp"
#include "baker/kinds/shared/ground.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "common/cache/collision/shapes.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/terrain/terrain_data.hpp"
#include "common/image/colour.hpp"

namespace salt::kinds::level {
namespace {

constexpr int kBlocksAcross = 48;  // of the extent, from which occluders are put together
constexpr std::size_t kMostOccluders = 64;
constexpr float kLowestOccluder = 2;  // metres
/// Metres. A coarser level of detail may lie this far below the ground.
constexpr float kOccluderDepth = 0.4F;

vec2 planOf(vec3 point) {
    return {point.x, point.z};
}

bool meetInPlan(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// The lowest and the highest of the finest sheet's points in and round a rectangle.
vec2 heightsIn(const TerrainData& terrain, vec2 low, vec2 high) {
    const TerrainSheet& sheet = terrain.sheets.front();
    const vec2 end = sheet.points - 1;
    const ivec2 first = glm::clamp(glm::floor((low - sheet.origin) / sheet.spacing), vec2(0), end);
    const ivec2 last = glm::clamp(glm::ceil((high - sheet.origin) / sheet.spacing), vec2(0), end);
    vec2 range(1e30F, -1e30F);
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const float height = terrain.heightAt(sheet.corner + ivec2(x, z));
            range = {std::min(range.x, height), std::max(range.y, height)};
        }
    }
    return range;
}

SurfaceType surfaceAt(const TerrainData& terrain, ivec2 texel) {
    std::size_t heaviest = 0;
    for (std::size_t coat = 1; coat < terrain.coats.size(); ++coat) {
        heaviest =
            terrain.weightAt(coat, texel) > terrain.weightAt(heaviest, texel) ? coat : heaviest;
    }
    return terrain.coats[heaviest].surface;
}

/// The extent in blocks, each with the height below which nothing can be seen.
class Blocks {
  public:
    Blocks(const TerrainData& terrain, const Bounds& extent)
        : origin_(glm::max(planOf(extent.min), terrain.sheets.front().origin)),
          size_(glm::max(glm::min(planOf(extent.max), terrain.sheets.front().end()) - origin_,
                         1e-3F) /
                static_cast<float>(kBlocksAcross)),
          tops_(kBlocksAcross, kBlocksAcross) {
        for (int z = 0; z < kBlocksAcross; ++z) {
            for (int x = 0; x < kBlocksAcross; ++x) {
                tops_.at(x, z) =
                    heightsIn(terrain, placeOf({x, z}), placeOf({x + 1, z + 1})).x - kOccluderDepth;
            }
        }
        floor_ = std::ranges::min(tops_.pixels);
        hidden_ = Image<float>(kBlocksAcross, kBlocksAcross, floor_);
    }

    void keepUnder(const Bounds& box) {
        const vec2 last(kBlocksAcross - 1);
        const ivec2 from = glm::clamp((planOf(box.min) - origin_) / size_, vec2(0), last + 1.0F);
        const ivec2 to =
            glm::clamp(glm::floor((planOf(box.max) - origin_) / size_), vec2(-1), last);
        for (int z = from.y; z <= to.y; ++z) {
            for (int x = from.x; x <= to.x; ++x) {
                tops_.at(x, z) = std::min(tops_.at(x, z), box.min.y);
            }
        }
    }

    /// The box that adds the most to those taken before, of all with sides of 2^n blocks.
    std::optional<Occluder> takeBest() {
        Box best;
        for (int across = 2; across < kBlocksAcross; across *= 2) {
            for (int down = 2; down < kBlocksAcross; down *= 2) {
                for (int z = 0; z + down <= kBlocksAcross; z += down / 2) {
                    for (int x = 0; x + across <= kBlocksAcross; x += across / 2) {
                        const Box box = measured({x, z}, {x + across, z + down});
                        best = box.gain > best.gain ? box : best;
                    }
                }
            }
        }
        if (best.gain == 0) {
            return std::nullopt;
        }
        each(best, [&](int x, int z) { hidden_.at(x, z) = std::max(hidden_.at(x, z), best.top); });
        const vec2 low = placeOf(best.first);
        const vec2 high = placeOf(best.end);
        const Bounds box{{low.x, floor_, low.y}, {high.x, best.top, high.y}};
        return Occluder{box.centre(), box.size()};
    }

  private:
    struct Box {
        ivec2 first{0};
        ivec2 end{0};
        float top = 1e30F;
        float gain = 0;
    };

    template <typename Visit>
    static void each(const Box& box, const Visit& visit) {
        for (int z = box.first.y; z < box.end.y; ++z) {
            for (int x = box.first.x; x < box.end.x; ++x) {
                visit(x, z);
            }
        }
    }

    vec2 placeOf(ivec2 block) const { return origin_ + vec2(block) * size_; }

    Box measured(ivec2 first, ivec2 end) const {
        Box box{first, end};
        each(box, [&](int x, int z) { box.top = std::min(box.top, tops_.at(x, z)); });
        each(box, [&](int x, int z) {
            const float rise = box.top - hidden_.at(x, z);
            box.gain += rise >= kLowestOccluder ? rise : 0;
        });
        return box;
    }

    vec2 origin_;
    vec2 size_;
    Image<float> tops_;
    Image<float> hidden_;
    float floor_ = 0;
};

}  // namespace

Site loadSite(pipeline::Job& job, Terrain ground, bool hasSlab) {
    Site site{std::move(ground), hasSlab};
    if (const TerrainData* terrain = site.ground.data()) {
        const Blob tiles = findFile(job.input(kTerrainId), kTerrainModelPath).contents;
        site.tiles = readGlb(tiles, kTerrainModelPath).nodes;
        for (const TerrainCoat& coat : terrain->coats) {
            site.coatColours.push_back(loadMaterial(job, coat.material).colour);
        }
    }
    return site;
}

Bounds holdingGround(const Site& site, Bounds extent, float seaLevel) {
    constexpr float kUnder = 1;  // metres
    constexpr float kHeadroom = 4;
    if (const TerrainData* terrain = site.ground.data()) {
        const vec2 ground =
            glm::max(heightsIn(*terrain, planOf(extent.min), planOf(extent.max)), seaLevel);
        const bool misses = !site.hasSlab && (ground.x > extent.max.y || ground.y < extent.min.y);
        extent.min.y = std::min(ground.x - kUnder, misses ? 1e30F : extent.min.y);
        extent.max.y = std::max(ground.y + kHeadroom, misses ? -1e30F : extent.max.y);
    }
    return extent;
}

Bounds bedOf(const Site& site, const Bounds& extent) {
    const float lowest = heightsIn(*site.ground.data(), planOf(extent.min), planOf(extent.max)).x;
    const float top = std::max(lowest, extent.min.y);
    return {{extent.min.x, top - 1, extent.min.z}, {extent.max.x, top, extent.max.z}};
}

void checkFooting(const Site& site, const Level& level, const Value& spawn) {
    const vec3 feet = level.spawn.position;
    if (!site.ground.covers(planOf(feet)) &&
        std::ranges::none_of(level.colliders, [&](const Collider& other) {
            return other.owner != kTerrainOwner && meetInPlan(other.box, {feet, feet}) &&
                   other.box.min.y <= feet.y;
        })) {
        spawn.fail("the spawn has no floor: it lies over a hole in the terrain, or past its edge");
    }
}

std::vector<Collider> terrainColliders(const Site& site, const Bounds& extent) {
    std::vector<Collider> colliders;
    for (const Node& tile : site.tiles) {
        const Primitive& mesh = tile.primitives.front();
        if (!meetInPlan(mesh.bounds, extent)) {
            continue;
        }
        std::map<SurfaceType, std::vector<std::uint32_t>> bySurface;
        for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
            const std::span<const std::uint32_t> corners = mesh.indices.subspan(at, 3);
            vec2 middle(0);
            for (const std::uint32_t corner : corners) {
                middle += mesh.vertices[corner].uv / 3.0F;
            }
            std::vector<std::uint32_t>& indices = bySurface[surfaceAt(*site.ground.data(), middle)];
            indices.insert(indices.end(), corners.begin(), corners.end());
        }
        std::vector<vec3> positions;
        std::ranges::transform(mesh.vertices, std::back_inserter(positions), &Vertex::position);
        for (const auto& [surface, indices] : bySurface) {
            if (Collider collider = meshCollider(positions, indices, surface);
                !collider.box.empty()) {
                collider.owner = kTerrainOwner;
                colliders.push_back(std::move(collider));
            }
        }
    }
    return colliders;
}

std::vector<Occluder> terrainOccluders(const Site& site, const Bounds& extent,
                                       const std::vector<Copy>& copies) {
    const TerrainData* terrain = site.ground.data();
    if (terrain == nullptr) {
        return {};
    }
    Blocks blocks(*terrain, extent);
    for (const Copy& copy : copies) {
        blocks.keepUnder(copy.bounds());
    }
    for (const TerrainPlot& hole : terrain->holes) {
        const float reach = glm::length(hole.half) + hole.radius;
        blocks.keepUnder(
            {hole.centre - vec3(reach, hole.height > 0 ? 0 : 1e6F, reach), hole.centre + reach});
    }
    std::vector<Occluder> occluders;
    while (occluders.size() < kMostOccluders) {
        const std::optional<Occluder> best = blocks.takeBest();
        if (!best) {
            break;
        }
        occluders.push_back(*best);
    }
    return occluders;
}

void addTerrainNodes(const Site& site, Model& model) {
    if (site.tiles.empty()) {
        return;
    }
    const std::size_t material =
        internMaterial(model, {.name = "terrain", .colour = vec3(1), .metalness = 0});
    for (Node tile : site.tiles) {
        Primitive& mesh = tile.primitives.front();
        std::vector<Vertex> vertices(mesh.vertices.begin(), mesh.vertices.end());
        for (Vertex& vertex : vertices) {
            const vec3 colour = site.ground.data()->colourAt(vertex.uv, site.coatColours);
            vertex.colour = {toByte(colour.r), toByte(colour.g), toByte(colour.b), 255};
        }
        mesh.vertices = std::move(vertices);
        mesh.material = material;
        model.nodes.push_back(std::move(tile));
    }
}

}  // namespace salt::kinds::level
