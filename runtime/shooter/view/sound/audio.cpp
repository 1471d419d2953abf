#include "runtime/shooter/view/sound/audio.hpp"

#include <algorithm>

#include "common/cache/cache.hpp"
#include "runtime/shooter/sim/world.hpp"

namespace salt::shooter::view::sound {
namespace {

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
      surroundings_(stage, world, loadAmbience(cache, world.level.sea.has_value()),
                    cache.has(kSkyPath) ? readSky(cache.readJson(kSkyPath)) : Sky{}),
      gameSounds_(stage, world, GroundMap(cache)) {
    stage.muffleBy([&scene = stage.scene(), &world](const audio::Sound& sound, vec3 source) {
        // What is far off or all around comes over the walls, and only a roof shuts it out.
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
    surroundings_.update(static_cast<float>(time), seconds);
    gameSounds_.update(state, events, seconds);
}

}  // namespace salt::shooter::view::sound
