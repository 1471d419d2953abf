#include "baker/kinds/level/arrange.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "baker/kinds/level/boxes.hpp"
#include "baker/kit/geometry/contact.hpp"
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
constexpr float kTouch = 0.001F;      // metres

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

Bounds extentOf(const std::vector<Collider>& colliders) {
    Bounds all;
    for (const Collider& collider : colliders) {
        all.add(collider.box);
    }
    return all;
}

/// The upright box that a scattered copy needs free, turned as the copy is.
Collider roomFor(const Copy& copy) {
    Bounds room = transformBounds(orientation(-copy.yaw) * copy.transform, copy.shape->body);
    // A tilted copy rests on its mesh, which may be well above the corner of its box.
    if (copy.transform[1].x != 0 || copy.transform[1].z != 0) {
        room.min.y = std::max(room.min.y, lowestPoint(*copy.shape, copy.transform));
    }
    const float clear = std::min(0.01F, room.size().y / 4);
    return turnedBox(grown(room, {kScatterGap, -clear, kScatterGap}), orientation(copy.yaw), {});
}

vec3 toMillimetres(vec3 point) {
    return glm::round(point * 1000.0F) / 1000.0F + 0.0F;  // adding 0 turns -0 into 0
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
        const std::size_t firstCollider = result_.colliders.size();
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
        nameCopies(name, first, firstCollider);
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

    bool isFree(const Collider& room) const {
        return !index_.anyIn(room.box, [&](std::size_t other) {
            return geometry::cutsInto(room, obstacles_[other]);
        });
    }

    bool scatter(std::vector<Copy>& pile, vec2 reach, Random& random) const {
        for (int attempt = 0; attempt < kScatterAttempts; ++attempt) {
            std::vector<Copy> moved = pile;
            move(moved, strayed(vec3(0), reach, random));
            stand(moved, ground_);
            const vec3 foot = moved.front().transform[3];
            const bool free =
                std::ranges::all_of(moved, [&](const Copy& copy) { return isFree(roomFor(copy)); });
            if (free && ground_.covers({foot.x, foot.z})) {
                pile = std::move(moved);
                return true;
            }
        }
        return false;
    }

    void drop(std::vector<Copy>& pile) const {
        std::vector<Collider> body = pile.front().colliders();
        if (body.empty()) {
            body = {turnedBox(pile.front().shape->bounds, pile.front().transform, {})};
        }
        const Bounds whole = extentOf(body);
        const float over = whole.min.y - ground_.height({whole.centre().x, whole.centre().z});
        float fall = ground_.data() != nullptr && over > -kTouch ? over : kLongestDrop;
        for (const Collider& own : body) {
            Bounds shaft{own.box.min - vec3(0, fall + kTouch, 0), own.box.max};
            // What starts inside something stays there, however many copies are in it already.
            index_.anyIn(shaft, [&](std::size_t below) {
                fall = geometry::fallOnto(own, obstacles_[below], fall);
                shaft.min.y = own.box.min.y - fall - kTouch;
                return fall == 0;
            });
        }
        if (fall < kLongestDrop) {
            move(pile, {0, -fall, 0});
        }
    }

    void commit(Copy copy) {
        if (copy.isSolid()) {
            for (const Collider& collider : copy.colliders()) {
                addCollider(collider);
            }
        }
        result_.copies.push_back(std::move(copy));
    }

    void addCollider(const Collider& collider) {
        result_.colliders.push_back(collider);
        if (collider.owner != kTerrainOwner) {
            obstacles_.push_back(collider);
            index_.add(collider.box);
        }
    }

    void nameCopies(const std::string& name, std::size_t first, std::size_t collider) {
        const std::size_t count = result_.copies.size() - first;
        for (std::size_t index = 0; index < count; ++index) {
            Copy& copy = result_.copies[first + index];
            copy.name = count == 1 ? name : fmt::format("{}.{}", name, index + 1);
            for (std::size_t own = 0; copy.isSolid() && own < copy.shape->model.colliders.size();
                 ++own) {
                std::string& owner = result_.colliders[collider++].owner;
                owner = owner.empty() ? fmt::format("placement '{}'", copy.name)
                                      : ownerOfDoor(copy.name + "/" + owner);
            }
        }
    }

    const Shapes& shapes_;
    const Terrain& ground_;
    std::vector<Collider> obstacles_;
    BoxIndex index_;  ///< of those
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

std::string ownerOfDoor(const std::string& mover) {
    return fmt::format("door '{}'", mover);
}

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

std::vector<Collider> Copy::colliders() const {
    std::vector<Collider> placed;
    for (const Collider& collider : shape->model.colliders) {
        Collider& own = placed.emplace_back(transformed(collider, transform));
        // So that the boxes of a row or a pile meet exactly.
        if (!own.shape) {
            own.box = {toMillimetres(own.box.min), toMillimetres(own.box.max)};
        }
    }
    return placed;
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
