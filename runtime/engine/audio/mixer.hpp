#pragma once

#include <map>
#include <span>
#include <variant>

#include "common/math/random.hpp"
#include "runtime/engine/audio/convolver.hpp"
#include "runtime/engine/audio/master.hpp"
#include "runtime/engine/audio/queue.hpp"
#include "runtime/engine/audio/voice.hpp"
#include "runtime/engine/audio/volumes.hpp"

namespace salt::inline engine::audio {

constexpr int kVoiceCount = 45;
constexpr int kStemCount = 5;

/// What a mixer plays all along. Any of these may be null.
struct Fixtures {
    const Sound* outdoorRoom = nullptr;
    const Sound* indoorRoom = nullptr;
    std::array<const Sound*, kStemCount> stems{};
};

/// What holds for the whole mix, from one frame of the game to the next.
struct Scene {
    Listener listener;
    float indoors = 0;  ///< crossfades the two rooms
    std::array<float, kStemCount> stemGains{};
    Volumes volumes;
    bool paused = false;
};

/// Voices, two rooms and the music, mixed to stereo. `render` belongs to one thread and every
/// other call to one other, or the same. Sounds must outlive the mixer.
class Mixer {
  public:
    explicit Mixer(const Fixtures& fixtures = {});

    /// Plays the sound's next variant once, at a slightly random pitch. With every voice busy it
    /// takes the one that is worth least, unless it is worth less itself.
    void play(const Sound& sound, Cue cue = {});

    /// Starts or steers the loop that `key`, which is not 0, stands for. A loop that is not
    /// sustained between one `commit` and the next fades out. Stating loops anew each frame means
    /// that none is ever left playing, and that one which lost its voice gets another.
    void sustain(std::uint32_t key, const Sound& sound, const Cue& cue = {});

    /// Ends a frame of the game.
    void commit(const Scene& scene);

    /// Fills any number of interleaved stereo frames. It neither locks nor allocates.
    void render(std::span<float> stereo);
    /// For the thread that renders.
    int busyVoices() const;

  private:
    static constexpr std::size_t kMostCommands = 2048;
    using Command = std::variant<Scene, Voice>;
    struct Slot {
        std::optional<Voice> voice;
        bool sustained = false;
    };

    void start(const Voice& voice);
    void apply(const Scene& scene);
    void mixVoices();
    void mixRooms();
    void mixStems();
    void mixBlock();

    // The game's thread.
    std::map<const Sound*, std::size_t> timesPlayed_;
    Random random_;

    Queue<Command, kMostCommands> commands_;

    // The thread that renders.
    Scene scene_;
    std::array<Slot, kVoiceCount> slots_;
    std::array<Convolver, 2> rooms_;
    vec2 roomGains_{0};
    std::array<const Sound*, kStemCount> stems_;
    std::array<float, kStemCount> stemGains_{};
    std::int64_t clock_ = 0;  ///< frames mixed
    Master master_;
    Buses buses_;
    int framesTaken_ = kBlockFrames;
};

}  // namespace salt::inline engine::audio
