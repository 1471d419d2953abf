#include "baker/kinds/level/arrange.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "baker/kinds/level/boxes.hpp"
#include "baker/kit/geometry/lod.hpp"
#include "common/cache/model/pose.hpp"
#include "common/math/exact.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::level {
namespace {

constexpr std::size_t kMostTriangles = 20'000'000;
constexpr std::size_t kMostColliders = 750'000;
constexpr int kScatterAttempts = 200;
constexpr float kScatterGap = 0.04F;  // metres left round a scattered copy
constexpr float kLongestDrop = 1000;  // metres

/// Draws from a list, never the same entry twice running, so that neighbours differ.
class Picker {
  public:
    explicit Picker(const Value& list) : items_(list.items()) {}

    const Value* next(Random& random) {
        const int count = static_cast<int>(items_.size());
        if (count == 0) {
            return nullptr;
        }
        last_ = last_ < 0 ? random.below(count) : (last_ + 1 + random.below(count - 1)) % count;
        return &items_[last_];
    }

  private:
    const std::vector<Value>& items_;
    int last_ = -1;
};

vec3 strayed(vec3 centre, vec2 reach, Random& random) {
    const float x = random.spread(reach.x);
    const float z = random.spread(reach.y);
    return centre + vec3(x, 0, z);
}

float lowestPoint(const Shape& shape, const mat4& transform) {
    float lowest = 1e30F;
    for (std::size_t node = 0; node < shape.model.nodes.size(); ++node) {
        const mat4 toWorld = transform * shape.nodeTransforms[node];
        for (const Primitive& primitive : shape.model.nodes[node].primitives) {
            for (const Vertex& vertex : primitive.vertices) {
                lowest = std::min(lowest, transformPoint(toWorld, vertex.position).y);
            }
        }
    }
    return lowest;
}

Bounds bodyOf(const Copy& copy) {
    return transformBounds(copy.transform, copy.shape->body);
}

std::size_t trianglesOf(const Copy& copy) {
    std::size_t count = 0;
    for (const Node& node : copy.shape->model.nodes) {
        for (const Primitive& primitive : node.primitives) {
            count += geometry::indicesWithin(primitive, copy.coarsening).size() / 3;
        }
    }
    return count;
}

void move(std::vector<Copy>& pile, vec3 offset) {
    for (Copy& copy : pile) {
        copy.transform[3] += vec4(offset, 0);
    }
}

/// Lifts a pile by the height of the terrain under it, and leans it about its foot.
void stand(std::vector<Copy>& pile, const Terrain& ground) {
    const vec3 foot = pile.front().transform[3];
    const vec2 place(foot.x, foot.z);
    const vec3 lift = pile.front().is("absolute") ? vec3(0) : ground.standing({foot.x, 0, foot.z});
    const vec3 normal = ground.normal(place);
    const vec3 axis(normal.z, 0, -normal.x);
    const float lean = (*pile.front().place)["lean"].number();
    if (lean > 0 && glm::length(axis) > 1e-6F) {
        const mat4 tilt = translation(foot) *
                          rotation(glm::normalize(axis), lean * exact::acos(normal.y)) *
                          translation(-foot);
        for (Copy& copy : pile) {
            copy.transform = tilt * copy.transform;
        }
    }
    if (lift.y != 0) {
        move(pile, {0, lift.y, 0});
    }
}

class Arranger {
  public:
    Arranger(const Shapes& shapes, const std::vector<Collider>& fixed, const Terrain& ground)
        : shapes_(shapes), ground_(ground) {
        for (const Collider& collider : fixed) {
            addCollider(collider);
        }
    }

    void add(const std::string& name, const Value& place, std::uint32_t seed) {
        Stream stream{place, Random(seed), Picker(place["mesh"]), Picker(place["paint"])};
        const std::vector<Value>& heights = place["stack"].items();
        const int count = place["count"].integer();
        const std::size_t first = result_.copies.size();
        for (int spot = 0; spot < count * place["rows"].integer(); ++spot) {
            const int row = spot / count;
            const vec3 at = place["at"].vec3() +
                            place["step"].vec3() * static_cast<float>(spot % count) +
                            place["row_step"].vec3() * static_cast<float>(row);
            std::vector<Copy> pile =
                makePile(stream, at, varied(stream, heights[spot % heights.size()].integer()));
            if (pile.empty()) {
                continue;
            }
            if (!place.has("scatter")) {
                stand(pile, ground_);
            } else if (!scatter(pile, place["scatter"].vec2(), stream.random)) {
                result_.warnings.push_back(
                    fmt::format("'{}' found no free spot for copy {}", name, spot + 1));
                continue;
            }
            if (place["drop"].flag()) {
                drop(pile);
            }
            for (Copy& copy : pile) {
                triangles_ += trianglesOf(copy);
                commit(std::move(copy));
            }
            if (result_.colliders.size() > kMostColliders) {
                place.fail(fmt::format("'{}' takes the level over its limit of {} colliders", name,
                                       kMostColliders));
            }
            if (triangles_ > kMostTriangles) {
                place.fail(fmt::format("'{}' takes the level over its limit of {} triangles", name,
                                       kMostTriangles));
            }
        }
        nameCopies(name, first);
    }

    Arrangement finish() { return std::move(result_); }

  private:
    struct Stream {
        const Value& place;
        Random random;
        Picker meshes;
        Picker paints;
    };

    /// A gap stays a gap.
    static int varied(Stream& stream, int height) {
        const float chance = stream.place["chance"].number();
        if (height == 0 || (chance < 1 && !stream.random.chance(chance))) {
            return 0;
        }
        const int more = stream.place["stack_jitter"].integer();
        return more == 0 ? height : height + stream.random.below(more + 1);
    }

    Copy makeCopy(Stream& stream, vec3 at) const {
        const Value& place = stream.place;
        Copy copy;
        copy.place = &place;
        copy.mesh = stream.meshes.next(stream.random)->text();
        copy.shape = &shapes_.at(copy.mesh);
        if (const Value* paint = stream.paints.next(stream.random)) {
            copy.paint = paint->vec3();
        }
        copy.seed = stream.random.next();
        const float turn = stream.random.spread(place["yaw_jitter"].number());
        const float flip = place["flip"].number();
        const bool flipped = flip > 0 && stream.random.chance(flip);
        copy.yaw = radians(place["yaw"].number() + turn + (flipped ? 180.0F : 0.0F));
        const float pitch = radians(place["pitch"].number());
        const float roll = radians(place["roll"].number());
        const mat4 pose =
            orientation(copy.yaw, pitch, roll) * scaling(copy.stretch() * place["scale"].number());
        if (pitch != 0 || roll != 0 || copy.stretch().y < 0) {
            at.y -= lowestPoint(*copy.shape, pose);
        }
        const vec3 position = strayed(at, vec2(place["jitter"].number()), stream.random);
        copy.transform = translation(position) * pose;
        return copy;
    }

    std::vector<Copy> makePile(Stream& stream, vec3 at, int height) const {
        std::vector<Copy> pile;
        for (int layer = 0; layer < height; ++layer) {
            pile.push_back(makeCopy(stream, at));
            const float above = layer == 0 ? 0 : stream.place["coarsen_above"].number();
            pile.back().coarsening = std::max(stream.place["coarsen"].number(), above);
            at.y = bodyOf(pile.back()).max.y;
        }
        return pile;
    }

    bool scatter(std::vector<Copy>& pile, vec2 reach, Random& random) const {
        for (int attempt = 0; attempt < kScatterAttempts; ++attempt) {
            std::vector<Copy> moved = pile;
            move(moved, strayed(vec3(0), reach, random));
            stand(moved, ground_);
            const vec3 foot = moved.front().transform[3];
            const bool free = std::ranges::all_of(moved, [&](const Copy& copy) {
                return index_.isFree(grown(bodyOf(copy), {kScatterGap, -0.01F, kScatterGap}));
            });
            if (free && ground_.covers({foot.x, foot.z})) {
                pile = std::move(moved);
                return true;
            }
        }
        return false;
    }

    void drop(std::vector<Copy>& pile) const {
        const Bounds body = bodyOf(pile.front());
        const float start = body.min.y;
        Bounds shaft{{body.min.x, start - kLongestDrop, body.min.z},
                     {body.max.x, start + 0.001F, body.max.z}};
        // What starts inside something stays there, however many copies are in it already.
        if (!index_.isFree({body.min, shaft.max})) {
            return;
        }
        const float over = start - ground_.height({body.centre().x, body.centre().z});
        float fall = ground_.data() != nullptr && over > -0.001F ? over : kLongestDrop;
        index_.anyIn(shaft, [&](std::size_t below) {
            fall = std::min(fall, std::max(0.0F, start - index_[below].max.y));
            shaft.min.y = index_[below].max.y;
            return false;
        });
        if (fall < kLongestDrop) {
            move(pile, {0, -fall, 0});
        }
    }

    void commit(Copy copy) {
        if (copy.isSolid()) {
            for (const Collider& collider : copy.shape->model.colliders) {
                for (const Bounds& slice : sliceBox(collider.box, copy.transform)) {
                    addCollider({slice, collider.surface});
                }
            }
        }
        result_.copies.push_back(std::move(copy));
    }

    void addCollider(const Collider& collider) {
        result_.colliders.push_back(collider);
        if (collider.owner != kTerrainOwner) {
            index_.add(collider.box);
        }
    }

    void nameCopies(const std::string& name, std::size_t first) {
        const std::size_t count = result_.copies.size() - first;
        for (std::size_t index = 0; index < count; ++index) {
            result_.copies[first + index].name =
                count == 1 ? name : fmt::format("{}.{}", name, index + 1);
        }
    }

    const Shapes& shapes_;
    const Terrain& ground_;
    BoxIndex index_;
    std::size_t triangles_ = 0;
    Arrangement result_;
};

/// Fixed copies go first, then dropped ones from the lowest up, then scattered ones.
std::pair<int, float> turnOf(const Value& place) {
    if (place.has("scatter")) {
        return {2, 0.0F};
    }
    return place["drop"].flag() ? std::pair(1, place["at"].vec3().y) : std::pair(0, 0.0F);
}

}  // namespace

Shape::Shape(Model read)
    : source(std::move(read)),
      model(frozen(source, poseOf(source))),
      nodeTransforms(restPose(model)),
      bounds(boundsOf(model)) {
    if (bounds.empty()) {
        bounds.add(vec3(0));
    }
    for (const Collider& collider : model.colliders) {
        body.add(collider.box);
    }
    if (body.empty()) {
        body = bounds;
    }
}

Arrangement arrange(const Value& places, const Shapes& shapes, const std::vector<Collider>& fixed,
                    std::uint32_t seed, const Terrain& ground) {
    std::vector<std::string> names = places.keys();
    std::ranges::stable_sort(names, {},
                             [&](const std::string& name) { return turnOf(places[name]); });
    Arranger arranger(shapes, fixed, ground);
    for (const std::string& name : names) {
        arranger.add(name, places[name], deriveSeed(seed, name));
    }
    return arranger.finish();
}

}  // namespace salt::kinds::level
