#pragma once

#include <string>

#include "baker/base/toml.hpp"
#include "baker/kinds/level/assemble.hpp"
#include "baker/kinds/level/level_schema.hpp"
#include "baker/kit/geometry/part_list.hpp"
#include "baker/kit/geometry/solids.hpp"

namespace salt::test {

using namespace geometry;
using namespace kinds::level;

inline Material plainMaterial(const std::string& name) {
    return {.name = name};
}

/// A paintable, solid block that stands on its origin.
inline PartList block(vec3 size) {
    PartList parts;
    parts.add(box(size))
        .at({0, size.y / 2, 0})
        .material("steel")
        .paintable()
        .solid(SurfaceType::Metal);
    return parts;
}

/// "cube" is 1 m each way, "long" 2 x 2 x 12 m, "ball" 1 m across, and "post" has a lamp and a
/// vane. "screen" is two panels, of which the one toward +X falls short of its collider. "ring" is
/// a round wall, 2 m tall, from 2 to 3 m out.
inline Shapes testShapes() {
    PartList ball;
    ball.add(sphere(0.5F, 48)).at({0, 0.5F, 0}).material("rubber");
    const PartList post = block({0.2F, 3, 0.2F});
    post.lamp({.position = {0, 3, 1}, .direction = {0, 0, 1}, .intensity = 10});
    const Value spin = Value::table({{"motion", "spin"}, {"axis", vec3(0, 1, 0)}, {"period", 2}});
    post.at({0, 3, 0}).node("vane", spin).add(box({1, 0.1F, 0.1F})).material("steel").noShadow();

    PartList screen;
    screen.add(box({4, 3, 0.2F})).at({-2, 1.5F, 0}).material("steel").solid(SurfaceType::Metal);
    screen.add(box({4, 2, 0.2F})).at({2, 1, 0}).material("steel");
    screen.collider({2, 1.5F, 0}, {4, 3, 0.2F}, SurfaceType::Metal);

    PartList ring;
    ring.add(hollowCylinder(3, 2, 2, 24)).at({0, 1, 0}).material("steel").solid(SurfaceType::Metal);

    Shapes shapes;
    shapes.try_emplace("ring", ring.toModel(plainMaterial));
    shapes.try_emplace("screen", screen.toModel(plainMaterial));
    shapes.try_emplace("cube", block(vec3(1)).toModel(plainMaterial));
    shapes.try_emplace("long", block({2, 2, 12}).toModel(plainMaterial));
    shapes.try_emplace("ball", ball.toModel(plainMaterial));
    shapes.try_emplace("post", post.toModel(plainMaterial));
    return shapes;
}

/// `toml` is the body of a [level] table.
inline AssembledLevel levelFrom(const std::string& toml, std::uint32_t seed = 1) {
    static const Shapes shapes = testShapes();
    const Value params = resolveLevel(parseToml(toml, "level.toml"));
    return assembleLevel(params, shapes, plainMaterial("asphalt"), seed);
}

}  // namespace salt::test
