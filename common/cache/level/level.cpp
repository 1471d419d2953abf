#include "common/cache/level/level.hpp"

#include <algorithm>
#include <cmath>

#include "common/cache/collision/storage.hpp"
#include "common/cache/level/named.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/math/exact.hpp"

namespace salt::inline cache {
namespace {

constexpr int kFormat = 1;
constexpr float kFurthest = 100'000;  // metres from the origin

const std::vector<std::string>& roleNames() {
    static const std::vector<std::string> names = {"static", "ground",   "backdrop",
                                                   "mover",  "stand_in", "terrain"};
    return names;
}

Value write(const Bounds& box) {
    return Value::table({{"min", box.min}, {"max", box.max}});
}

Value write(const Occluder& occluder) {
    return Value::table(
        {{"centre", occluder.centre}, {"size", occluder.size}, {"yaw", occluder.yaw}});
}

Value write(const Room& room) {
    Value written = write(room.box);
    if (room.yaw != 0) {
        written.set("yaw", room.yaw);
    }
    return written;
}

Value write(const LevelCamera& camera) {
    return Value::table({{"name", camera.name},
                         {"position", camera.position},
                         {"yaw", camera.yaw},
                         {"pitch", camera.pitch},
                         {"field_of_view", camera.fieldOfView},
                         {"travel", camera.travel}});
}

Value write(const Placement& placement) {
    return Value::table({{"name", placement.name},
                         {"mesh", placement.mesh},
                         {"position", placement.position},
                         {"yaw", placement.yaw},
                         {"bounds", write(placement.bounds)}});
}

Value write(const Lamp& lamp) {
    return toValue(lamp);
}

Value write(const PlacedLabel& label) {
    Value written = toValue(label.slot);
    written.set("seed", label.seed);
    return written;
}

Value write(const Marker& marker) {
    return Value::table({{"name", marker.name},
                         {"kind", marker.kind},
                         {"position", marker.position},
                         {"yaw", marker.yaw},
                         {"radius", marker.radius}});
}

Value write(const Mover& mover) {
    Value written = Value::table({{"node", mover.node},
                                  {"motion", motionNames()[static_cast<std::size_t>(mover.motion)]},
                                  {"axis", mover.axis},
                                  {"angle", mover.angle},
                                  {"period", mover.period},
                                  {"marker", mover.marker}});
    if (mover.motion == Motion::Slide) {
        written.set("distance", mover.distance);
    }
    return written;
}

Value write(const Performer& performer) {
    const mat4& transform = performer.transform;
    return Value::table(
        {{"name", performer.name},
         {"model", performer.model},
         {"clip", performer.clip},
         {"axes", Value::list({vec3(transform[0]), vec3(transform[1]), vec3(transform[2])})},
         {"position", vec3(transform[3])},
         {"speed", performer.speed},
         {"phase", performer.phase},
         {"casts_shadow", performer.castsShadow},
         {"afloat", performer.afloat}});
}

Value write(const Pool& pool) {
    return Value::table({{"centre", pool.centre},
                         {"size", pool.size},
                         {"yaw", pool.yaw},
                         {"depth", pool.depth},
                         {"colour", pool.colour},
                         {"clarity", pool.clarity},
                         {"ripples", pool.ripples}});
}

template <typename Item>
Value writeAll(const std::vector<Item>& items) {
    Value list = Value::list();
    for (const Item& item : items) {
        list.push(write(item));
    }
    return list;
}

template <typename Item>
std::vector<Item> readAll(const Value& list, Item (*read)(const Value&)) {
    std::vector<Item> items;
    for (const Value& item : list.items()) {
        items.push_back(read(item));
    }
    return items;
}

vec3 readPoint(const Value& value) {
    const vec3 point = value.vec3();
    if (glm::length(point) > kFurthest) {
        value.fail(fmt::format("a point lies more than {} m from the origin", kFurthest));
    }
    return point;
}

float readPositive(const Value& value) {
    if (value.number() <= 0) {
        value.fail("expected a number above 0");
    }
    return value.number();
}

Bounds readBox(const Value& value) {
    const Bounds box{readPoint(value["min"]), readPoint(value["max"])};
    if (glm::min(box.min, box.max) != box.min) {
        value.fail("a box's min lies beyond its max");
    }
    return box;
}

Occluder readOccluder(const Value& value) {
    return {readPoint(value["centre"]), glm::abs(readPoint(value["size"])), value["yaw"].number()};
}

Room readRoom(const Value& value) {
    return {readBox(value), value.has("yaw") ? value["yaw"].number() : 0};
}

LevelCamera readCamera(const Value& value) {
    return {.name = value["name"].text(),
            .position = readPoint(value["position"]),
            .yaw = value["yaw"].number(),
            .pitch = value["pitch"].number(),
            .fieldOfView = readPositive(value["field_of_view"]),
            .travel = readPoint(value["travel"])};
}

Placement readPlacement(const Value& value) {
    return {.name = value["name"].text(),
            .mesh = value["mesh"].text(),
            .position = readPoint(value["position"]),
            .yaw = value["yaw"].number(),
            .bounds = readBox(value["bounds"])};
}

Marker readMarker(const Value& value) {
    return {.name = value["name"].text(),
            .kind = value["kind"].text(),
            .position = readPoint(value["position"]),
            .yaw = value["yaw"].number(),
            .radius = readPositive(value["radius"])};
}

Mover readMover(const Value& value) {
    return {.node = value["node"].text(),
            .motion = readMotion(value["motion"]),
            .axis = value["axis"].vec3(),
            .angle = value["angle"].number(),
            .period = readPositive(value["period"]),
            .marker = value["marker"].text(),
            .distance = value.has("distance") ? value["distance"].number() : 0};
}

Performer readPerformer(const Value& value) {
    mat4 transform = translation(readPoint(value["position"]));
    const std::vector<Value>& axes = value["axes"].items();
    if (axes.size() != 3) {
        value["axes"].fail("expected 3 axes");
    }
    for (int axis = 0; axis < 3; ++axis) {
        transform[axis] = vec4(readPoint(axes[axis]), 0);
    }
    return {.name = value["name"].text(),
            .model = value["model"].text(),
            .clip = value["clip"].text(),
            .transform = transform,
            .speed = value["speed"].number(),
            .phase = value["phase"].number(),
            .castsShadow = value["casts_shadow"].flag(),
            .afloat = value["afloat"].flag()};
}

Pool readPool(const Value& value) {
    return {.centre = readPoint(value["centre"]),
            .size = glm::abs(value["size"].vec2()),
            .yaw = value["yaw"].number(),
            .depth = readPositive(value["depth"]),
            .colour = value["colour"].vec3(),
            .clarity = readPositive(value["clarity"]),
            .ripples = value["ripples"].number()};
}

}  // namespace

bool isDoor(const Value& extras) {
    const Value* motion = extras.find("motion");
    return motion != nullptr && (*motion == Value("swing") || *motion == Value("slide"));
}

mat4 Mover::thrown(float share) const {
    const float eased = glm::smoothstep(0.0F, 1.0F, share);
    return motion == Motion::Slide ? translation(axis * (distance * eased))
                                   : rotation(axis, angle * eased);
}

bool Pool::spans(vec3 point) const {
    const vec2 offset(point.x - centre.x, point.z - centre.z);
    const vec2 right(exact::cos(yaw), -exact::sin(yaw));
    return 2 * std::abs(glm::dot(offset, right)) <= size.x &&
           2 * std::abs(glm::dot(offset, {-right.y, right.x})) <= size.y;
}

mat4 Room::unturning() const {
    return translation(box.centre()) * orientation(-yaw) * translation(-box.centre());
}

float Room::distanceTo(vec3 point) const {
    const vec3 local = transformPoint(unturning(), point);
    return glm::distance(local, glm::clamp(local, box.min, box.max));
}

float Performer::clipTime(float duration, double time) const {
    if (duration <= 0) {
        return 0;
    }
    const double rounds = phase + time * speed / duration;
    // One that stands still at a phase of 1 shows the end, not the start.
    return static_cast<float>((speed == 0 && phase == 1 ? 1 : rounds - std::floor(rounds)) *
                              duration);
}

NodeRole readNodeRole(const Value& extras) {
    return readName<NodeRole>(extras["role"], roleNames(), "role");
}

Value nodeExtras(NodeRole role) {
    return Value::table({{"role", roleNames()[static_cast<std::size_t>(role)]}});
}

const std::vector<std::string>& motionNames() {
    static const std::vector<std::string> names = {"spin",  "sway",  "lever",
                                                   "float", "swing", "slide"};
    return names;
}

Motion readMotion(const Value& name) {
    return readName<Motion>(name, motionNames(), "motion");
}

const LevelCamera& Level::camera(std::string_view name) const {
    std::vector<std::string> names;
    for (const LevelCamera& candidate : cameras) {
        if (candidate.name == name) {
            return candidate;
        }
        names.push_back(candidate.name);
    }
    fail("the level has no camera '{}'{}", name, suggest(name, names));
}

const Marker* Level::findMarker(std::string_view name) const {
    const auto found = std::ranges::find(markers, name, &Marker::name);
    return found == markers.end() ? nullptr : &*found;
}

bool Level::isIndoors(vec3 point) const {
    return std::ranges::any_of(indoors,
                               [&](const Room& room) { return room.distanceTo(point) == 0; });
}

const Pool* Level::poolAt(vec3 point) const {
    const auto found = std::ranges::find_if(pools, [&](const Pool& pool) {
        return point.y < pool.centre.y && point.y >= pool.centre.y - pool.depth &&
               pool.spans(point);
    });
    return found == pools.end() ? nullptr : &*found;
}

Value toValue(const Level& level) {
    Value document = Value::table(
        {{"format", kFormat},
         {"extent", write(level.extent)},
         {"ground", write(level.ground)},
         {"spawn", Value::table({{"position", level.spawn.position}, {"yaw", level.spawn.yaw}})}});
    document.set("colliders", listColliders(level.colliders));
    document.set("occluders", writeAll(level.occluders));
    document.set("cameras", writeAll(level.cameras));
    document.set("placements", writeAll(level.placements));
    document.set("lamps", writeAll(level.lamps));
    document.set("labels", writeAll(level.labels));
    document.set("indoors", writeAll(level.indoors));
    document.set("roof_holes", writeAll(level.roofHoles));
    document.set("markers", writeAll(level.markers));
    document.set("movers", writeAll(level.movers));
    if (level.sea) {
        document.set("sea", Value::table({{"level", level.sea->level},
                                          {"shores", writeAll(level.sea->shores)}}));
    }
    if (level.hasTerrain) {
        document.set("terrain", Value::table({{"slab", level.hasSlab}}));
    }
    if (!level.pools.empty()) {
        document.set("pools", writeAll(level.pools));
    }
    if (!level.performers.empty()) {
        document.set("performers", writeAll(level.performers));
    }
    return document;
}

Level readLevel(const Value& document) {
    checkFormat(document, kFormat);
    Level level;
    level.extent = readBox(document["extent"]);
    level.ground = readBox(document["ground"]);
    level.spawn = {readPoint(document["spawn"]["position"]), document["spawn"]["yaw"].number()};
    level.colliders = readColliders(document["colliders"]);
    level.occluders = readAll(document["occluders"], readOccluder);
    level.cameras = readAll(document["cameras"], readCamera);
    level.placements = readAll(document["placements"], readPlacement);
    level.lamps = readLamps(document);
    for (const LabelSlot& slot : readLabelSlots(document)) {
        const Value& seed = document["labels"].items()[level.labels.size()]["seed"];
        level.labels.push_back({slot, static_cast<std::uint32_t>(seed.wideInteger())});
    }
    level.indoors = readAll(document["indoors"], readRoom);
    level.roofHoles = readAll(document["roof_holes"], readBox);
    level.markers = readAll(document["markers"], readMarker);
    level.movers = readAll(document["movers"], readMover);
    if (const Value* sea = document.find("sea")) {
        level.sea = Sea{(*sea)["level"].number(), readAll((*sea)["shores"], readBox)};
    }
    if (const Value* terrain = document.find("terrain")) {
        level.hasTerrain = true;
        level.hasSlab = (*terrain)["slab"].flag();
    }
    if (const Value* pools = document.find("pools")) {
        level.pools = readAll(*pools, readPool);
    }
    if (const Value* performers = document.find("performers")) {
        level.performers = readAll(*performers, readPerformer);
    }
    return level;
}

}  // namespace salt::inline cache
