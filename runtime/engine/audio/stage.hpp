#pragma once

#include <functional>
#include <string_view>

#include "runtime/engine/audio/mixer.hpp"

namespace salt::inline engine::audio {

/// The names of a game's Fixtures.
struct FixtureNames {
    std::string_view outdoorRoom;
    std::string_view indoorRoom;
    std::array<std::string_view, kStemCount> stems{};
};

/// Plays a cache's sounds by name, round a listener. A name that the cache lacks is passed over.
class Stage {
  public:
    /// Gives the Cue::muffle of a sound at a place.
    using Muffle = std::function<float(const Sound&, vec3)>;

    /// Fails, naming the file, on a damaged sound.
    Stage(const Cache& cache, const FixtureNames& fixtures) : Stage(SoundBank(cache), fixtures) {}
    Stage(SoundBank bank, const FixtureNames& fixtures);

    const SoundBank& bank() const { return bank_; }

    void muffleBy(Muffle muffle) { muffle_ = std::move(muffle); }
    /// Set its listener before a frame's sounds.
    Scene& scene() { return scene_; }
    void play(std::string_view name, const Cue& cue = {});
    /// Keeps a loop going for this frame. `owner` tells several of one name apart.
    void sustain(std::string_view name, std::uint32_t owner, const Cue& cue = {});
    void endFrame() { mixer_.commit(scene_); }

    /// The gain that is left of a cue at the listener, walls aside; 0 if it would not be played.
    float levelOf(std::string_view name, const Cue& cue) const;
    /// 0 if the cache lacks it.
    float secondsOf(std::string_view name) const;
    /// As Mixer::render: the one call that may come from another thread.
    void render(std::span<float> stereo) { mixer_.render(stereo); }

  private:
    /// Empty if it is too far away to be worth a voice.
    std::optional<Cue> heard(const Sound& sound, Cue cue) const;

    SoundBank bank_;
    Mixer mixer_;
    Scene scene_;
    Muffle muffle_;
};

}  // namespace salt::inline engine::audio
