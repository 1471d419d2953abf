#include "runtime/shooter/view/sound/audio.hpp"

#include <algorithm>

#include "common/cache/cache.hpp"
#include "runtime/shooter/sim/world.hpp"
#include "runtime/shooter/view/sound/ambience.hpp"
#include "runtime/shooter/view/sound/game_sounds.hpp"

namespace salt::shooter::view::sound {

struct Audio::Parts {
    Parts(const Cache& cache, const sim::World& world)
        : stage(cache, world.level, world.collision),
          ambience(world.level, cache.has(kSkyPath) ? readSky(cache.readJson(kSkyPath)) : Sky{}),
          gameSounds(stage, world, GroundMap(cache)) {}

    Stage stage;
    Ambience ambience;
    GameSounds gameSounds;
    std::optional<double> lastTime;
};

Audio::Audio(const Cache& cache, const sim::World& world)
    : parts_(std::make_unique<Parts>(cache, world)) {}

Audio::~Audio() = default;

void Audio::update(const sim::State& state, const sim::Events& events,
                   const audio::Listener& listener, double time) {
    const auto seconds = static_cast<float>(std::max(time - parts_->lastTime.value_or(time), 0.0));
    parts_->lastTime = time;
    parts_->stage.listenFrom(listener);
    parts_->ambience.update(parts_->stage, static_cast<float>(time), seconds);
    parts_->gameSounds.update(state, events, seconds);
    parts_->stage.endFrame();
}

void Audio::play(std::string_view sound) {
    parts_->stage.play(sound);
}

void Audio::playAt(std::string_view sound, vec3 position, float gain) {
    parts_->stage.play(sound, {.position = position, .gain = gain});
}

void Audio::setVolumes(const audio::Volumes& volumes) {
    parts_->stage.scene().volumes = volumes;
}

void Audio::setPaused(bool paused) {
    parts_->stage.scene().paused = paused;
}

void Audio::render(std::span<float> stereo) {
    parts_->stage.mixer().render(stereo);
}

}  // namespace salt::shooter::view::sound
