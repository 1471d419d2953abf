#include "baker/kit/geometry/rooms.hpp"

#include <algorithm>

#include "baker/kit/geometry/cell_boxes.hpp"
#include "baker/kit/geometry/contact.hpp"
#include "common/cache/collision/collision.hpp"
#include "common/math/exact.hpp"

namespace salt::inline kit::geometry {
namespace {

// Metres.
constexpr float kLowestRoom = 1.8F;
constexpr float kNarrowestRoom = 1.2F;
constexpr float kLeastCell = 0.35F;

constexpr ivec3 kMostCells(40, 16, 40);
constexpr std::size_t kMostRooms = 8;
constexpr int kMostOpenWays = 4;    // of eight; a tunnel has two, and a lean-to five
constexpr float kSmallestRoom = 4;  // square metres

bool isIndoors(const Collision& walls, const Bounds& whole, vec3 point) {
    const float reach = glm::length(whole.size());
    const std::optional<RayHit> roof = walls.cast(point, {0, 1, 0}, reach);
    bool isBuried = false;
    if (roof) {
        walls.forEachIn({point, point}, [&](const Collider& collider) {
            isBuried = isBuried || encloses(collider, point);
        });
    }
    if (!roof || isBuried) {
        return false;
    }
    const std::optional<RayHit> floor = walls.cast(point, {0, -1, 0}, reach);
    int openWays = 0;
    for (int way = 0; way < 8 && openWays <= kMostOpenWays; ++way) {
        openWays +=
            walls.cast(point, lookDirection(kTau * static_cast<float>(way) / 8), reach) ? 0 : 1;
    }
    return openWays <= kMostOpenWays &&
           roof->position.y - (floor ? floor->position.y : whole.min.y) >= kLowestRoom;
}

Value& listIn(Value& extras, const char* key) {
    return extras.has(key) ? *extras.find(key) : extras.set(key, Value::list());
}

}  // namespace

std::vector<Room> roomsOf(const Value& extras) {
    std::vector<Room> rooms;
    if (const Value* list = extras.find("indoors")) {
        for (const Value& room : list->items()) {
            rooms.push_back({{room["min"].vec3(), room["max"].vec3()}, room["yaw"].number()});
        }
    }
    return rooms;
}

void addRoom(Value& extras, const Room& room) {
    listIn(extras, "indoors")
        .push(Value::table({{"min", room.box.min}, {"max", room.box.max}, {"yaw", room.yaw}}));
}

Room transformed(const Room& room, const mat4& transform) {
    const vec3 half = room.box.size() / 2.0F;
    const mat4 placed = transform * translation(room.box.centre()) * orientation(room.yaw);
    const float yaw = exact::atan2(0.0F - placed[0].z, placed[0].x);
    const vec3 reach = transformBounds(orientation(-yaw) * placed, {-half, half}).size() / 2.0F;
    return {{vec3(placed[3]) - reach, vec3(placed[3]) + reach}, yaw};
}

std::vector<Bounds> findRooms(const std::vector<Collider>& colliders) {
    Bounds whole;
    for (const Collider& collider : colliders) {
        whole.add(collider.box);
    }
    const auto isCramped = [](const Bounds& box) {
        return box.size().y < kLowestRoom - kLeastCell ||
               std::min(box.size().x, box.size().z) < kNarrowestRoom ||
               box.size().x * box.size().z < kSmallestRoom;
    };
    if (isCramped(whole)) {
        return {};
    }
    const Collision walls(colliders);
    std::vector<Bounds> rooms =
        boxesOfCells(whole, glm::min(ivec3(whole.size() / kLeastCell), kMostCells), kMostRooms,
                     [&](const Bounds& cell) { return isIndoors(walls, whole, cell.centre()); });
    std::erase_if(rooms, isCramped);
    return rooms;
}

std::vector<Bounds> roofHolesOf(const Value& extras) {
    std::vector<Bounds> columns;
    if (const Value* list = extras.find("roof_holes")) {
        for (const Value& column : list->items()) {
            columns.push_back({column["min"].vec3(), column["max"].vec3()});
        }
    }
    return columns;
}

void addRoofHole(Value& extras, const Bounds& column) {
    listIn(extras, "roof_holes").push(Value::table({{"min", column.min}, {"max", column.max}}));
}

}  // namespace salt::inline kit::geometry
