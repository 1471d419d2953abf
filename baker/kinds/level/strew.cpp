#include "baker/kinds/level/strew.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <tuple>
#include <unordered_map>

#include "baker/kinds/level/clearings.hpp"
#include "baker/kinds/level/instances.hpp"
#include "baker/kinds/level/scatter_schema.hpp"
#include "baker/kit/geometry/lod.hpp"
#include "common/cache/collision/shapes.hpp"
#include "common/core/text.hpp"
#include "common/image/colour.hpp"
#include "common/math/exact.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::level {
namespace {

constexpr float kTile = 8;  // metres
/// How much denser than the mean the middle of a clump is.
constexpr float kDensestClump = 4;
constexpr float kStepHeight = 0.4F;   // metres
constexpr float kLeastDistance = 20;  // metres
constexpr float kHeightsAway = 70;
constexpr float kPatchesAway = 6;
constexpr std::size_t kMostColliders = 100'000;

std::uint32_t seedOf(std::uint32_t seed, ivec2 cell) {
    return deriveSeed(deriveSeed(seed, static_cast<std::uint32_t>(cell.x)),
                      static_cast<std::uint32_t>(cell.y));
}

/// Patches of 0 and of 1, with soft edges. Its mean is a half.
float blotchAt(vec2 place, std::uint32_t seed) {
    // Turned, so that its grid does not follow a level's walls.
    place = {0.8F * place.x + 0.6F * place.y, 0.8F * place.y - 0.6F * place.x};
    const ivec2 cell = glm::floor(place);
    const vec2 share = glm::smoothstep(0.0F, 1.0F, place - vec2(cell));
    const auto at = [&](int x, int z) { return Random(seedOf(seed, cell + ivec2(x, z))).unit(); };
    return glm::smoothstep(0.35F, 0.65F,
                           glm::mix(glm::mix(at(0, 0), at(1, 0), share.x),
                                    glm::mix(at(0, 1), at(1, 1), share.x), share.y));
}

/// All of a shape in one node, joined by material.
Node nodeOf(const Shape& shape, Model& meshes) {
    std::map<std::tuple<std::size_t, bool, bool, bool>, geometry::PrimitiveMerger> groups;
    for (std::size_t node = 0; node < shape.model.nodes.size(); ++node) {
        for (Primitive primitive : shape.model.nodes[node].primitives) {
            primitive.bones = {};
            groups[{internMaterial(meshes, shape.model.materials[primitive.material]),
                    primitive.castsShadow, primitive.paintable, primitive.tangents.empty()}]
                .add(primitive, shape.nodeTransforms[node]);
        }
    }
    Node node;
    for (const auto& [key, merger] : groups) {
        Primitive& primitive = node.primitives.emplace_back(merger.merged());
        std::tie(primitive.material, primitive.castsShadow, primitive.paintable, std::ignore) = key;
    }
    return node;
}

/// A mesh, as a scatter sees it.
struct Species {
    const Shape* shape = nullptr;
    Node node;
    float radius = 0;  ///< that must be clear of other things
    float foot = 0;    ///< the radius of what touches the ground

    Species(const Shape& given, Model& meshes) : shape(&given), node(nodeOf(given, meshes)) {
        const vec3 size = given.bounds.size();
        radius = std::max(0.3F * std::max(size.x, size.z), 0.01F);
        for (const Primitive& primitive : node.primitives) {
            const bool isLeaves = meshes.materials[primitive.material].foliage;
            for (const Vertex& vertex : primitive.vertices) {
                const vec3 at = vertex.position;
                if (at.y < (isLeaves ? 0 : 0.05F * given.bounds.max.y)) {
                    foot = std::max(foot, glm::length(vec2(at.x, at.z)));
                }
            }
        }
    }
};

/// Keeps copies of one scatter apart.
class Spacer {
  public:
    explicit Spacer(float spacing) : spacing_(spacing) {}

    /// Takes the place, if it is far enough from those taken.
    bool take(vec2 place) {
        if (spacing_ < 0.01F) {
            return true;
        }
        const ivec2 cell = glm::floor(place / spacing_);
        for (int near = 0; near < 9; ++near) {
            const auto [first, end] =
                taken_.equal_range(keyOf(cell + ivec2(near % 3, near / 3) - 1));
            if (std::any_of(first, end, [&](const auto& other) {
                    return glm::distance(other.second, place) < spacing_;
                })) {
                return false;
            }
        }
        taken_.emplace(keyOf(cell), place);
        return true;
    }

  private:
    static std::int64_t keyOf(ivec2 cell) { return std::int64_t{cell.x} * (1 << 24) + cell.y; }

    float spacing_;
    std::unordered_multimap<std::int64_t, vec2> taken_;  ///< its order makes no difference
};

/// A scatter's table, read once.
struct Rule {
    Rule(const Value& table, const Value& level)
        : density(table["density"].number()),
          clump(table["clump"].number()),
          clumpSize(table["clump_size"].number()),
          lean(table["lean"].number()),
          tilt(radians(table["tilt"].number())),
          sink(table["sink"].number()),
          slope(table["slope"].vec2() * radians(1)),
          height(table["height"].vec2()),
          scale(table["scale"].vec2()),
          isUnderwater(table["underwater"].flag()) {
        std::tie(low, high) = areaOf(table, level);
        for (const Value& layer : table["layer"].items()) {
            layers.push_back(layer.text());
        }
        for (const Value& paint : table["paint"].items()) {
            const vec3 colour = paint.vec3();
            paints.push_back({toByte(linearToSrgb(colour.r)), toByte(linearToSrgb(colour.g)),
                              toByte(linearToSrgb(colour.b))});
        }
    }

    float density, clump, clumpSize, lean, tilt, sink;
    vec2 slope, height, scale;
    vec2 low{0}, high{0};
    bool isUnderwater;
    std::vector<std::string> layers;
    std::vector<std::array<std::uint8_t, 3>> paints;
};

ScatterCopy standing(const Rule& rule, const Species& species, vec3 foot, vec3 normal, float scale,
                     Random& random) {
    const vec3 up = glm::normalize(glm::mix(vec3(0, 1, 0), normal, rule.lean));
    const float yaw = random.range(0, kTau);
    const float way = random.range(0, kTau);
    const float tip = rule.tilt * random.unit();
    const glm::quat turn =
        glm::normalize(glm::quat(1 + up.y, up.z, 0, -up.x)) *
        glm::quat_cast(
            mat3(rotation({exact::cos(way), 0, exact::sin(way)}, tip) * orientation(yaw)));
    const vec4 parts(turn.x, turn.y, turn.z, turn.w);
    const vec4 sizes = glm::abs(parts);
    const vec4 bytes = glm::round(parts * (127 / std::max({sizes.x, sizes.y, sizes.z, sizes.w})));

    // Far enough down that its downhill side does not hang in the air.
    const float top = std::max(species.shape->bounds.max.y, 0.0F);
    const float overhang = species.foot * glm::length(glm::cross(up, normal)) / normal.y;
    foot.y -= scale * (std::min(overhang, 0.4F * top) + rule.sink * species.shape->bounds.size().y);
    ScatterCopy copy{foot, scale};
    for (int part = 0; part < 4; ++part) {
        copy.turn[part] = static_cast<std::int8_t>(bytes[part]);
    }
    copy.rank = static_cast<std::uint8_t>(random.below(256));
    if (!rule.paints.empty()) {
        copy.paint = rule.paints[random.below(static_cast<int>(rule.paints.size()))];
    }
    return copy;
}

std::vector<std::vector<ScatterCopy>> inPatches(std::vector<ScatterCopy> copies, float side) {
    std::ranges::stable_sort(copies, {}, &ScatterCopy::rank);
    std::map<std::pair<int, int>, std::vector<ScatterCopy>> byCell;
    for (const ScatterCopy& copy : copies) {
        const ivec3 cell = glm::floor(copy.position / side);
        byCell[{cell.z, cell.x}].push_back(copy);
    }
    std::vector<std::vector<ScatterCopy>> patches;
    for (auto& [cell, patch] : byCell) {
        patches.push_back(std::move(patch));
    }
    return patches;
}

class Strewer {
  public:
    Strewer(const Shapes& shapes, const Site& site, const std::vector<Copy>& placed, Level& level)
        : shapes_(shapes), site_(site), level_(level), clearings_(level, site.ground, placed) {}

    /// Returns how many copies it has.
    std::size_t add(const std::string& name, const Value& table, const Rule& rule,
                    std::uint32_t seed) {
        checkLayers(table);
        std::vector<const Species*> drawn;
        float spacing = 0;
        for (const Value& mesh : table["mesh"].items()) {
            const Species& species =
                species_.try_emplace(mesh.text(), shapes_.at(mesh.text()), result_.meshes)
                    .first->second;
            drawn.push_back(&species);
            spacing = std::max(spacing, isSolid(table, species, rule.scale.y)
                                            ? 0.75F * species.radius * (rule.scale.x + rule.scale.y)
                                            : 0);
        }
        const std::size_t before = count_;
        Spacer spacer(table.has("spacing") ? table["spacing"].number() : spacing);
        std::map<const Species*, std::vector<ScatterCopy>> copies;  // for look-up only
        const ivec2 first = glm::floor(rule.low / kTile);
        const ivec2 end = glm::ceil(rule.high / kTile);
        for (int z = first.y; z < end.y; ++z) {
            for (int x = first.x; x < end.x; ++x) {
                const std::uint32_t tileSeed = seedOf(seed, {x, z});
                const float tries =
                    kDensestClump * rule.density * kTile * kTile + Random(tileSeed).unit();
                for (std::uint32_t turn = 0; turn < static_cast<std::uint32_t>(tries); ++turn) {
                    Random random(deriveSeed(tileSeed, turn));
                    const Species& species = *drawn[random.below(static_cast<int>(drawn.size()))];
                    const vec2 place = (vec2(x, z) + vec2(random.inBox(vec3(0), vec3(1)))) * kTile;
                    const std::optional<ScatterCopy> copy =
                        tryAt(place, rule, species, seed, random);
                    if (copy && spacer.take(place)) {
                        copies[&species].push_back(*copy);
                        commit(name, table, species, *copy);
                    }
                }
            }
        }
        for (std::size_t index = 0; index < drawn.size(); ++index) {
            if (auto found = copies.extract(drawn[index])) {
                addKind({name, table["mesh"].items()[index].text()}, table, rule, *drawn[index],
                        std::move(found.mapped()));
            }
        }
        return count_ - before;
    }

    Strewn finish() { return std::move(result_); }

  private:
    static bool isSolid(const Value& table, const Species& species, float scale) {
        return !species.shape->model.colliders.empty() &&
               (table.has("solid") ? table["solid"].flag()
                                   : species.shape->body.max.y * scale > kStepHeight);
    }

    void checkLayers(const Value& table) const {
        const std::vector<std::string> known = site_.ground.names();
        for (const Value& layer : table["layer"].items()) {
            if (site_.ground.data() == nullptr) {
                layer.fail("'layer' needs a [level.terrain]");
            }
            if (std::ranges::count(known, layer.text()) == 0) {
                layer.fail(fmt::format("the terrain has no layer, road or pad '{}'{}", layer.text(),
                                       suggest(layer.text(), known)));
            }
        }
    }

    /// Beside terrain, a slab counts as a pad.
    bool isGround(vec3 foot) const {
        const Bounds& slab = level_.ground;
        const bool isOnSlab = site_.hasSlab && foot.x >= slab.min.x && foot.x <= slab.max.x &&
                              foot.z >= slab.min.z && foot.z <= slab.max.z && foot.y <= slab.max.y;
        return site_.ground.data() == nullptr ? isOnSlab
                                              : !isOnSlab && site_.ground.covers({foot.x, foot.z});
    }

    /// The cheapest tests come first.
    std::optional<ScatterCopy> tryAt(vec2 place, const Rule& rule, const Species& species,
                                     std::uint32_t seed, Random& random) {
        const float luck = random.unit() * kDensestClump;
        if (glm::clamp(place, rule.low, rule.high) != place ||
            luck >= glm::mix(1.0F, kDensestClump, rule.clump)) {
            return std::nullopt;
        }
        const float heart = rule.clump == 0
                                ? 0
                                : blotchAt(place / rule.clumpSize, seed + 1) *
                                      blotchAt(place / (0.37F * rule.clumpSize), seed + 2);
        const float wanted = glm::mix(1.0F, kDensestClump * heart, rule.clump);
        if (luck >= wanted) {
            return std::nullopt;
        }
        const Terrain& ground = site_.ground;
        const vec3 foot(place.x, ground.height(place), place.y);
        const vec3 normal = ground.normal(place);
        const float slope = exact::acos(normal.y);
        if (foot.y < rule.height.x || foot.y > rule.height.y || slope < rule.slope.x ||
            slope > rule.slope.y || !isGround(foot)) {
            return std::nullopt;
        }
        float suits = rule.layers.empty() ? 1 : 0;
        for (const std::string& layer : rule.layers) {
            suits += ground.weight(layer, place);
        }
        // Copies are larger in the heart of a clump.
        const float share = glm::mix(random.unit(), heart, 0.35F * rule.clump);
        const float scale = glm::mix(rule.scale.x, rule.scale.y, share);
        const float radius = species.radius * scale;
        if (luck >= wanted * suits || (!rule.isUnderwater && clearings_.isFlooded(foot)) ||
            clearings_.isPaved(foot, radius, rule.layers) ||
            clearings_.isTaken(foot, radius,
                               std::max(species.shape->bounds.max.y * scale, 0.05F))) {
            return std::nullopt;
        }
        return standing(rule, species, foot, normal, scale, random);
    }

    void commit(const std::string& name, const Value& table, const Species& species,
                const ScatterCopy& copy) {
        if (++count_ > kMostScattered) {
            table.fail(fmt::format("'{}' takes the level over its limit of {} scattered copies",
                                   name, kMostScattered));
        }
        if (!isSolid(table, species, copy.scale)) {
            return;
        }
        const mat4 transform = toMatrix(copy.place());
        if (!overlaps(transformBounds(transform, species.shape->body), level_.extent)) {
            return;
        }
        for (const Collider& collider : species.shape->model.colliders) {
            level_.colliders.emplace_back(transformed(collider, transform)).owner =
                fmt::format("scatter '{}'", name);
            if (++colliders_ > kMostColliders) {
                table.fail(fmt::format(
                    "'{}' takes the level's scatters over their limit of {} colliders; give it "
                    "solid = false",
                    name, kMostColliders));
            }
        }
    }

    void addKind(ScatterKind kind, const Value& table, const Rule& rule, const Species& species,
                 std::vector<ScatterCopy> copies) {
        const vec3 size = species.shape->bounds.size() * (0.5F * (rule.scale.x + rule.scale.y));
        kind.distance =
            table.has("distance")
                ? table["distance"].number()
                : std::min(kLeastDistance +
                               kHeightsAway * std::max({0.3F * size.x, size.y, 0.3F * size.z}),
                           20'000.0F);
        kind.painted = !rule.paints.empty();
        kind.patches = inPatches(std::move(copies),
                                 std::clamp(kind.distance / kPatchesAway, kTile / 2, 8 * kTile));
        Node& node = result_.meshes.nodes.emplace_back(species.node);
        node.name = kind.scatter + "." + kind.mesh;
        node.mesh = kind.mesh;
        for (Primitive& primitive : node.primitives) {
            primitive.castsShadow = primitive.castsShadow && table["shadow"].flag();
        }
        result_.scatter.push_back(std::move(kind));
    }

    const Shapes& shapes_;
    const Site& site_;
    Level& level_;
    Clearings clearings_;
    std::map<std::string, Species> species_;
    std::size_t count_ = 0;
    std::size_t colliders_ = 0;
    Strewn result_;
};

}  // namespace

Strewn strew(const Value& params, const Shapes& shapes, const Site& site,
             const std::vector<Copy>& placed, std::uint32_t seed, Level& level,
             std::vector<std::string>& warnings) {
    const Value& tables = params["scatter"];
    if (tables.keys().empty()) {
        return {};
    }
    Strewer strewer(shapes, site, placed, level);
    for (const std::string& name : tables.keys()) {
        const Rule rule(tables[name], params);
        const std::uint32_t own = deriveSeed(seed, "scatter." + name);
        if (strewer.add(name, tables[name], rule, own) == 0 && rule.density > 0) {
            warnings.push_back(fmt::format(
                "scatter '{}' has no copies: see its density, slope, height and layer", name));
        }
    }
    return strewer.finish();
}

}  // namespace salt::kinds::level
