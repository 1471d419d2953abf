#include "baker/kinds/shared/regions.hpp"

#include <fmt/core.h>

#include "baker/kinds/shared/ground.hpp"

namespace salt::kinds {
namespace {

constexpr double kReach = 10'000;  // metres

Region boxOf(const Value& table) {
    for (const char* key : {"at", "size", "radius", "yaw"}) {
        if (table.has(key)) {
            table[key].fail(fmt::format("'{}' does not go with 'min' and 'max'", key));
        }
    }
    if (!table.has("min") || !table.has("max")) {
        table.fail("a box needs both 'min' and 'max'");
    }
    const Bounds box{table["min"].vec3(), table["max"].vec3()};
    if (box.min.x >= box.max.x || box.min.y >= box.max.y || box.min.z >= box.max.z) {
        table["min"].fail("'min' must be below 'max' on every axis");
    }
    return {box.centre(), box.size()};
}

}  // namespace

Schema regionSchema() {
    const auto point = [](param::Name name, param::Name help) {
        return param::vector(name, {0, 0, 0}, -kReach, kReach, help).optional();
    };
    return {point("at", "its place; with 'size', the middle of the box's floor"),
            absoluteParam(),
            param::number("radius", 1, 0.1, kReach, "metres round 'at', and as far above and below")
                .optional(),
            param::vector("size", {1, 1, 1}, 0, kReach, "of a box that stands on 'at'").optional(),
            param::number("yaw", 0, -360, 360, "degrees by which that box is turned").optional(),
            point("min", "the lowest corner of a box, instead of 'at'"),
            point("max", "its highest corner")};
}

std::optional<Region> regionOf(const Value& table, const Terrain& ground, float usualRadius) {
    if (table.has("min") || table.has("max")) {
        return boxOf(table);
    }
    if (!table.has("at")) {
        for (const char* key : {"size", "radius", "yaw"}) {
            if (table.has(key)) {
                table[key].fail(fmt::format("'{}' needs 'at'", key));
            }
        }
        return std::nullopt;
    }
    const vec3 at = standingPoint(ground, table);
    if (!table.has("size")) {
        const float radius = table.has("radius") ? table["radius"].number() : usualRadius;
        return Region{.centre = at, .size = vec3(2 * radius), .round = radius > 0};
    }
    if (table.has("radius")) {
        table["radius"].fail("give 'radius' or 'size', not both");
    }
    const vec3 size = table["size"].vec3();
    return Region{at + vec3(0, size.y / 2, 0), size,
                  table.has("yaw") ? radians(table["yaw"].number()) : 0};
}

}  // namespace salt::kinds
