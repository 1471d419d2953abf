#include "runtime/shooter/view/sound/audio.hpp"

#include <algorithm>

#include "common/cache/cache.hpp"
#include "runtime/shooter/sim/world.hpp"

namespace salt::shooter::view::sound {
namespace {

/// From 0 outside to 1 well inside.
float indoorsAt(const Level& level, vec3 ear) {
    constexpr float kDoorwayDepth = 3;  // metres over which outdoors turns into indoors
    float most = 0;
    for (const Room& turned : level.indoors) {
        const Bounds& room = turned.box;
        const vec3 point = transformPoint(turned.unturning(), ear);
        if (point.y >= room.min.y && point.y <= room.max.y) {
            const vec3 inside = glm::min(point - room.min, room.max - point);
            const vec3 half = (room.max - room.min) / 2.0F;
            const float full = std::clamp(std::min(half.x, half.z), 0.1F, kDoorwayDepth);
            most = std::max(most, glm::smoothstep(0.0F, full, std::min(inside.x, inside.z)));
        }
    }
    return most;
}

float obstruction(const Collision& collision, vec3 ear, vec3 source) {
    // Rays stop short, because much that sounds lies on a box or in one.
    constexpr float kClearance = 0.8F;
    constexpr float kDetour = 1.2F;
    const vec3 offset = source - ear;
    const float distance = glm::length(offset);
    if (distance < 2 * kClearance) {
        return 0;
    }
    const vec3 direction = offset / distance;
    const vec3 end = source - direction * kClearance;
    if (collision.isClear(ear, end)) {
        return 0;
    }
    // Sound bends round a post or over a crate, so such things muffle it only in part.
    const vec3 across = kDetour * vec3(direction.z, 0, -direction.x);
    float blocked = 1;
    for (const vec3 detour : {across, -across, vec3(0, kDetour, 0)}) {
        blocked += collision.isClear(ear, end + detour) ? 0.0F : 1.0F;
    }
    return blocked / 4;
}

}  // namespace

Audio::Audio(Stage& stage, const Cache& cache, const sim::World& world)
    : stage_(stage),
      level_(world.level),
      ambience_(world.level, cache.has(kSkyPath) ? readSky(cache.readJson(kSkyPath)) : Sky{}),
      gameSounds_(stage, world, GroundMap(cache)) {
    stage.muffleBy([&scene = stage.scene(), &world](const audio::Sound& sound, vec3 source) {
        // What is far off or all around comes over the stacks, and only a roof shuts it out.
        constexpr float kThroughRoof = 0.6F;
        return sound.soundClass == SoundClass::Distant
                   ? kThroughRoof * scene.indoors
                   : obstruction(world.collision, scene.listener.position, source);
    });
}

void Audio::update(const sim::State& state, const sim::Events& events,
                   const audio::Listener& listener, double time) {
    const auto seconds = static_cast<float>(std::max(time - lastTime_.value_or(time), 0.0));
    lastTime_ = time;
    stage_.scene().listener = listener;
    stage_.scene().indoors = indoorsAt(level_, listener.position);
    ambience_.update(stage_, static_cast<float>(time), seconds);
    gameSounds_.update(state, events, seconds);
}

}  // namespace salt::shooter::view::sound
