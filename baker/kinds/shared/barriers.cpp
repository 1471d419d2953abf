#include "baker/kinds/shared/barriers.hpp"

#include "common/cache/collision/shapes.hpp"

namespace salt::kinds {

Schema barrierSchema() {
    return {param::choice("shape", {"box", "slope"}, "a slope rises through its box toward -Z"),
            param::vector("turn", {0, 0, 0}, -360, 360, "yaw, pitch and roll, about its centre"),
            param::choice("surface", surfaceTypeNames(), "what it is made of")};
}

Collider barrierIn(const Bounds& box, const Value& keys) {
    const vec3 turn = keys["turn"].vec3() * radians(1);
    const mat4 placing = translation(box.centre()) * orientation(turn.x, turn.y, turn.z) *
                         translation(-box.centre());
    const SurfaceType surface = readSurfaceType(keys["surface"]);
    return keys["shape"].text() == "slope" ? slopeCollider(box, placing, surface)
                                           : turnedBox(box, placing, surface);
}

}  // namespace salt::kinds
