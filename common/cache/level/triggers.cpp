#include "common/cache/level/triggers.hpp"

#include <fmt/core.h>

#include "common/cache/level/named.hpp"

namespace salt::inline cache {
namespace {

constexpr int kFormat = 1;
constexpr float kFurthest = 100'000;  // metres, and seconds

const std::vector<Value>& itemsOf(const Value& list, std::size_t most) {
    if (list.items().size() > most) {
        list.fail(fmt::format("a list is over its limit of {} entries", most));
    }
    return list.items();
}

template <typename Index>
std::vector<Index> readIndices(const Value& list, std::size_t count) {
    std::vector<Index> indices;
    for (const Value& item : itemsOf(list, count)) {
        indices.push_back(static_cast<Index>(item.index(count)));
    }
    return indices;
}

Value write(const Door& door) {
    return Value::table({{"mover", door.mover},
                         {"pivot", door.pivot},
                         {"axis", door.motion.axis},
                         {"angle", door.motion.angle},
                         {"distance", door.motion.distance},
                         {"middle", door.middle},
                         {"starts_open", door.startsOpen},
                         {"colliders", Value::listOf(door.colliders)},
                         {"spots", Value::listOf(door.spots)}});
}

Door readDoor(const Value& value, const Level& level, std::size_t spots) {
    const std::size_t mover = value["mover"].index(level.movers.size());
    Door door{.mover = mover,
              .motion = level.movers[mover],
              .pivot = value["pivot"].vec3(),
              .middle = value["middle"].vec3(),
              .startsOpen = value["starts_open"].flag(),
              .colliders = readIndices<std::size_t>(value["colliders"], level.colliders.size()),
              .spots = readIndices<SpotId>(value["spots"], spots)};
    Mover& motion = door.motion;
    motion.axis = value["axis"].vec3();
    motion.angle = value["angle"].number();
    motion.distance = value["distance"].number();
    if (std::abs(glm::length(motion.axis) - 1) > 0.001F || std::abs(motion.angle) > 2 * kTau ||
        std::max({std::abs(motion.distance), glm::length(door.pivot), glm::length(door.middle)}) >
            kFurthest) {
        value.fail("a door's axis is not a unit vector, or it goes too far");
    }
    return door;
}

Value write(const Trigger& trigger) {
    return Value::table({{"name", trigger.name},
                         {"when", nameOf(trigger.when, occasionNames())},
                         {"region", toValue(trigger.region)},
                         {"marker", trigger.marker},
                         {"once", trigger.once},
                         {"needs", Value::listOf(trigger.needs)},
                         {"doors", Value::listOf(trigger.doors)},
                         {"action", nameOf(trigger.deed, deedNames())},
                         {"close_after", trigger.closeAfter},
                         {"prompt", trigger.prompt},
                         {"close_prompt", trigger.closePrompt},
                         {"sound", trigger.sound},
                         {"lines", Value::listOf(trigger.lines)}});
}

Trigger readTrigger(const Value& value, const Level& level, std::size_t triggers,
                    std::size_t doors) {
    Trigger trigger{.name = value["name"].text(),
                    .when = readName<Occasion>(value["when"], occasionNames(), "occasion"),
                    .region = readRegion(value["region"]),
                    .marker = value["marker"].text(),
                    .once = value["once"].flag(),
                    .needs = readIndices<std::size_t>(value["needs"], triggers),
                    .doors = readIndices<std::size_t>(value["doors"], doors),
                    .deed = readName<Deed>(value["action"], deedNames(), "action"),
                    .closeAfter = std::clamp(value["close_after"].number(), 0.0F, kFurthest),
                    .prompt = value["prompt"].text(),
                    .closePrompt = value["close_prompt"].text(),
                    .sound = value["sound"].text()};
    for (const Value& line : value["lines"].items()) {
        trigger.lines.push_back(line.text());
    }
    if (trigger.when == Occasion::Marker && level.findMarker(trigger.marker) == nullptr) {
        value["marker"].fail(fmt::format("the level has no marker '{}'", trigger.marker));
    }
    return trigger;
}

}  // namespace

mat4 Door::moved(float share) const {
    return translation(pivot) * motion.thrown(share) * translation(-pivot);
}

const std::vector<std::string>& occasionNames() {
    static const std::vector<std::string> names = {"enter", "use", "leave", "marker"};
    return names;
}

const std::vector<std::string>& deedNames() {
    static const std::vector<std::string> names = {"open", "close", "toggle"};
    return names;
}

Value toValue(const Triggers& triggers) {
    Value document = Value::table({{"format", kFormat}});
    Value& doors = document.set("doors", Value::list());
    for (const Door& door : triggers.doors) {
        doors.push(write(door));
    }
    Value& list = document.set("triggers", Value::list());
    for (const Trigger& trigger : triggers.triggers) {
        list.push(write(trigger));
    }
    return document;
}

Triggers readTriggers(const Value& document, const Level& level, std::size_t spots) {
    checkFormat(document, kFormat);
    Triggers read;
    std::size_t colliders = 0;
    for (const Value& door : itemsOf(document["doors"], kMostDoors)) {
        colliders += read.doors.emplace_back(readDoor(door, level, spots)).colliders.size();
        if (colliders > kMostDoorColliders) {
            door.fail(fmt::format("the doors have over {} colliders", kMostDoorColliders));
        }
    }
    const std::vector<Value>& triggers = itemsOf(document["triggers"], kMostTriggers);
    for (const Value& trigger : triggers) {
        read.triggers.push_back(readTrigger(trigger, level, triggers.size(), read.doors.size()));
    }
    return read;
}

}  // namespace salt::inline cache
