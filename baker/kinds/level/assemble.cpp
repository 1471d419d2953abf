#include "baker/kinds/level/assemble.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "baker/kinds/level/checks.hpp"
#include "baker/kinds/level/clips.hpp"
#include "baker/kinds/level/instances.hpp"
#include "baker/kinds/level/occluders.hpp"
#include "baker/kinds/level/pools.hpp"
#include "baker/kinds/shared/barriers.hpp"
#include "baker/kinds/shared/ground.hpp"
#include "baker/kit/geometry/rooms.hpp"
#include "common/core/text.hpp"
#include "common/math/exact.hpp"

namespace salt::kinds::level {
namespace {

constexpr float kSlabTile = 20;  // metres; smaller triangles keep depth and fog precise
constexpr int kMostSlabTiles = 32;

Bounds checkedBox(const Bounds& box, const Value& table) {
    if (box.min.x >= box.max.x || box.min.y >= box.max.y || box.min.z >= box.max.z) {
        table.fail("'min' must be below 'max' on every axis");
    }
    return box;
}

Bounds readBox(const Value& table) {
    return checkedBox({table["min"].vec3(), table["max"].vec3()}, table);
}

std::vector<Bounds> readBoxes(const Value& tables) {
    std::vector<Bounds> boxes;
    for (const std::string& name : tables.keys()) {
        boxes.push_back(readBox(tables[name]));
    }
    return boxes;
}

Bounds readSlab(const Value& slab, const Bounds& extent) {
    const vec2 low = slab.has("min") ? slab["min"].vec2() : vec2(extent.min.x, extent.min.z);
    const vec2 high = slab.has("max") ? slab["max"].vec2() : vec2(extent.max.x, extent.max.z);
    const float top = slab["height"].number();
    return checkedBox({{low.x, top - slab["thickness"].number(), low.y}, {high.x, top, high.y}},
                      slab);
}

Node groundNode(const Bounds& slab, std::size_t material) {
    constexpr Rgba8 kWhite = {255, 255, 255, 255};
    constexpr Rgba8 kUnpainted = {255, 255, 255, 0};
    const ivec3 tiles = glm::min(ivec3(glm::ceil(slab.size() / kSlabTile)), kMostSlabTiles);
    Primitive top{.material = material, .castsShadow = false};
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int z = 0; z <= tiles.z; ++z) {
        for (int x = 0; x <= tiles.x; ++x) {
            const vec3 at = slab.min + slab.size() * vec3(x, 0, z) / vec3(tiles);
            const auto here = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back(
                {{at.x, slab.max.y, at.z}, {0, 1, 0}, {at.x, at.z}, kWhite, kUnpainted});
            top.bounds.add(vertices.back().position);
            if (x < tiles.x && z < tiles.z) {
                const std::uint32_t next = here + tiles.x + 1;
                indices.insert(indices.end(), {here, next, here + 1, here + 1, next, next + 1});
            }
        }
    }
    top.vertices = std::move(vertices);
    top.indices = std::move(indices);
    return {.name = "ground", .primitives = {top}, .extras = nodeExtras(NodeRole::Ground)};
}

LevelCamera readCamera(const std::string& name, const Value& table) {
    const vec3 gaze = table["look_at"].vec3() - table["at"].vec3();
    if (gaze == vec3(0)) {
        table["look_at"].fail(fmt::format("camera '{}' looks at its own position", name));
    }
    return {.name = name,
            .position = table["at"].vec3(),
            .yaw = exact::atan2(0.0F - gaze.x, 0.0F - gaze.z),
            .pitch = exact::atan2(gaze.y, glm::length(vec2(gaze.x, gaze.z))),
            .fieldOfView = radians(table["field_of_view"].number()),
            .travel = table["travel"].vec3()};
}

Lamp readLamp(const std::string& name, const Value& table) {
    if (glm::length(table["direction"].vec3()) == 0) {
        table["direction"].fail(fmt::format("lamp '{}' points nowhere", name));
    }
    return {.position = table["at"].vec3(),
            .direction = glm::normalize(table["direction"].vec3()),
            .colour = table["colour"].vec3(),
            .intensity = table["intensity"].number(),
            .range = table["range"].number(),
            .cone = radians(table["cone"].number())};
}

Room readRoom(const std::string& /*name*/, const Value& table) {
    return {readBox(table), radians(table["yaw"].number())};
}

Marker readMarker(const std::string& name, const Value& table) {
    return {.name = name,
            .kind = table["kind"].text(),
            .position = table["at"].vec3(),
            .yaw = radians(table["yaw"].number()),
            .radius = table["radius"].number()};
}

template <typename Item>
std::vector<Item> readNamed(const Value& tables, Item (*read)(const std::string&, const Value&)) {
    std::vector<Item> items;
    for (const std::string& name : tables.keys()) {
        items.push_back(read(name, tables[name]));
    }
    return items;
}

void addLampsOf(const Copy& copy, Level& level) {
    const float dimmer = (*copy.place)["lamps"].number();
    if (dimmer == 0 || copy.is("backdrop")) {
        return;
    }
    for (Lamp lamp : readLamps(copy.shape->model.extras)) {
        lamp.intensity *= dimmer;
        level.lamps.push_back(transformed(lamp, copy.transform));
    }
}

void addLabelsOf(const Copy& copy, Level& level) {
    constexpr std::string_view kWords = "text:";
    const Value* words = copy.place->find("text");
    for (LabelSlot slot : readLabelSlots(copy.shape->model.extras)) {
        if (words != nullptr && slot.kind.starts_with(kWords)) {
            slot.kind = std::string(kWords) + words->text();
        }
        if (slot.kind != kWords && (*copy.place)["labels"].flag() && !copy.is("afloat")) {
            level.labels.push_back({transformed(std::move(slot), copy.transform), copy.seed});
        }
    }
}

/// A building brings its own indoor volumes and roof holes.
void addVolumesOf(const Copy& copy, Level& level) {
    const Value& extras = copy.shape->model.extras;
    if (copy.is("backdrop")) {
        return;
    }
    for (const Room& room : geometry::roomsOf(extras)) {
        level.indoors.push_back(geometry::transformed(room, copy.transform));
    }
    for (const Bounds& column : geometry::roofHolesOf(extras)) {
        level.roofHoles.push_back(transformBounds(copy.transform, column));
    }
}

void addCopy(const Copy& copy, Level& level) {
    level.placements.push_back(
        {copy.name, copy.mesh, vec3(copy.transform[3]), copy.yaw, copy.bounds()});
    if (copy.performer) {
        level.performers.push_back(*copy.performer);
    }
    addLampsOf(copy, level);
    addLabelsOf(copy, level);
    addVolumesOf(copy, level);
    if (level.sea && copy.is("shore")) {
        level.sea->shores.push_back(transformBounds(copy.transform, copy.shape->body));
    }
}

void checkMarkerNames(const Value& params) {
    const std::vector<std::string>& known = params["marker"].keys();
    for (const std::string& name : params["place"].keys()) {
        const Value& marker = params["place"][name]["marker"];
        if (!marker.text().empty() && !params["marker"].has(marker.text())) {
            marker.fail(
                fmt::format("unknown marker '{}'{}", marker.text(), suggest(marker.text(), known)));
        }
    }
}

void checkSpawn(const Level& level, const Value& spawn) {
    const vec3 feet = level.spawn.position;
    if (glm::clamp(feet, level.extent.min, level.extent.max) != feet) {
        spawn.fail(
            fmt::format("the spawn lies outside the level's extent{}",
                        level.hasTerrain ? fmt::format(", at a height of {:.1f} m", feet.y) : ""));
    }
}

/// With each of these points in the world.
Value stood(Value tables, const Terrain& ground,
            std::initializer_list<const char*> points = {"at"}) {
    for (const std::string& name : tables.keys()) {
        Value& table = *tables.find(name);
        for (const char* key : points) {
            const Place place = table[key].place();
            table.set(key, standingPoint(ground, table, key)).setPlace(place);
        }
    }
    return tables;
}

/// All that the recipe states outright.
Level readFixtures(const Value& params, const Site& site) {
    const Terrain& ground = site.ground;
    Level level;
    level.hasSlab = site.hasSlab;
    level.hasTerrain = ground.data() != nullptr;
    level.extent = holdingGround(site, readBox(params["extent"]),
                                 params.has("sea") ? params["sea"]["level"].number() : -1e30F);
    level.ground =
        site.hasSlab ? readSlab(params["slab"], level.extent) : bedOf(site, level.extent);
    level.spawn = {standingPoint(ground, params["spawn"]),
                   radians(params["spawn"]["yaw"].number())};
    level.cameras = readNamed(stood(params["camera"], ground, {"at", "look_at"}), readCamera);
    level.lamps = readNamed(stood(params["lamp"], ground), readLamp);
    level.markers = readNamed(stood(params["marker"], ground), readMarker);
    level.pools = readPools(stood(params["pool"], ground));
    level.indoors = readNamed(params["indoors"], readRoom);
    level.roofHoles = readBoxes(params["roof_hole"]);
    level.colliders = terrainColliders(site, level.extent);
    if (site.hasSlab) {
        level.colliders.push_back({.box = level.ground, .owner = "the slab"});
    }
    for (const std::string& name : params["barrier"].keys()) {
        const Value& barrier = params["barrier"][name];
        level.colliders.push_back(barrierIn(readBox(barrier), barrier));
        level.colliders.back().owner = fmt::format("barrier '{}'", name);
    }
    if (const Value* sea = params.find("sea")) {
        level.sea = Sea{(*sea)["level"].number(), std::vector(site.hasSlab ? 1 : 0, level.ground)};
    }
    checkMarkerNames(params);
    checkSpawn(level, params["spawn"]);
    return level;
}

}  // namespace

AssembledLevel assembleLevel(const Value& params, const Shapes& shapes,
                             const Material& slabMaterial, std::uint32_t seed, const Site& site) {
    Level level = readFixtures(params, site);
    Arrangement arranged = arrange(params["place"], shapes, level.colliders, seed, site.ground);
    castClips(arranged.copies, shapes, params["place"]);
    for (std::string& warning : findMisplaced(arranged.copies, level.colliders, site.ground)) {
        arranged.warnings.push_back(std::move(warning));
    }
    level.colliders = std::move(arranged.colliders);
    checkFooting(site, level, params["spawn"]);
    level.occluders = findOccluders(arranged.copies);
    std::ranges::copy(terrainOccluders(site, level.extent, arranged.copies),
                      std::back_inserter(level.occluders));
    for (const Copy& copy : arranged.copies) {
        addCopy(copy, level);
    }
    checkPools(params["pool"], level, site.ground, arranged.warnings);

    InstancedLevel placed = instanceCopies(arranged.copies);
    placed.model.extras.set("cell_size", params["cell_size"]);
    level.movers = std::move(placed.movers);
    if (site.hasSlab) {
        const std::size_t material = internMaterial(placed.model, slabMaterial);
        placed.model.nodes.push_back(groundNode(level.ground, material));
    }
    addTerrainNodes(site, placed.model);

    Strewn strewn = strew(params, shapes, site, arranged.copies, seed, level, arranged.warnings);
    return {std::move(level), std::move(placed.model), std::move(arranged.warnings),
            std::move(strewn)};
}

}  // namespace salt::kinds::level
