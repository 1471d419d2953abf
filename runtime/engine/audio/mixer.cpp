#include "runtime/engine/audio/mixer.hpp"

#include <algorithm>
#include <cmath>

namespace salt::inline engine::audio {
namespace {

/// At unit energy, so that every room is as loud as what is sent to it.
std::vector<StereoBlock> responseOf(const Sound* room) {
    constexpr std::size_t kLongest = 4 * kSampleRate / kBlockFrames;
    std::vector<StereoBlock> response;
    if (room == nullptr) {
        return response;
    }
    double energy = 0;
    for (Playhead playhead(room->variants.front());
         !playhead.hasEnded() && response.size() < kLongest;) {
        StereoBlock& block = response.emplace_back();
        playhead.read(block);
        block[1] = block[playhead.channels() - 1];
        for (int i = 0; i < kBlockFrames; ++i) {
            energy += block[0][i] * block[0][i] + block[1][i] * block[1][i];
        }
    }
    const auto gain = static_cast<float>(energy > 0 ? 1 / std::sqrt(energy) : 0);
    for (StereoBlock& block : response) {
        for (int i = 0; i < kBlockFrames; ++i) {
            block[0][i] *= gain;
            block[1][i] *= gain;
        }
    }
    return response;
}

}  // namespace

Mixer::Mixer(const Fixtures& fixtures)
    : rooms_{Convolver(responseOf(fixtures.outdoorRoom)),
             Convolver(responseOf(fixtures.indoorRoom))},
      stems_(fixtures.stems) {}

void Mixer::play(const Sound& sound, Cue cue) {
    const Clip& clip = sound.variants[timesPlayed_[&sound]++ % sound.variants.size()];
    cue.pitch *= 1 + random_.spread(treatmentOf(sound.soundClass).pitchSpread);
    const Playhead playhead(clip, -std::llround(cue.delay * cue.pitch * kSampleRate));
    commands_.push(Voice(sound, playhead.once(), cue, 0));
}

void Mixer::sustain(std::uint32_t key, const Sound& sound, const Cue& cue) {
    // Two of a kind start at different places, or they would merge into one.
    const Clip& clip = sound.variants[key % sound.variants.size()];
    const Playhead playhead(clip, clip.loop && clip.intro == 0 ? deriveSeed(0, key) : 0);
    commands_.push(Voice(sound, playhead.endless(), cue, key));
}

void Mixer::commit(const Scene& scene) {
    commands_.push(scene);
}

void Mixer::start(const Voice& voice) {
    for (Slot& slot : slots_) {
        if (voice.loopKey() != 0 && slot.voice && slot.voice->loopKey() == voice.loopKey()) {
            slot.voice->steer(voice.cue());
            slot.sustained = true;
            return;
        }
    }
    Slot* taken =
        std::find_if(slots_.begin(), slots_.end(), [](Slot& slot) { return !slot.voice; });
    if (taken == slots_.end()) {
        float least = voice.worth(scene_.listener);
        for (Slot& slot : slots_) {
            if (const float worth = slot.voice->worth(scene_.listener); worth < least) {
                least = worth;
                taken = &slot;
            }
        }
        if (taken == slots_.end()) {
            return;
        }
        if (taken->voice->isAudible()) {
            taken->voice->mix(scene_.listener, 0, buses_);
        }
    }
    *taken = {voice, true};
}

void Mixer::apply(const Scene& scene) {
    scene_ = scene;
    for (Slot& slot : slots_) {
        if (slot.voice && slot.voice->loopKey() != 0 && !slot.sustained) {
            slot.voice->release();
        }
        slot.sustained = false;
    }
}

void Mixer::mixVoices() {
    for (Slot& slot : slots_) {
        if (!slot.voice) {
            continue;
        }
        const Treatment& treatment = slot.voice->treatment();
        const bool held = scene_.paused && treatment.inWorld;
        const float volume = treatment.isMusic ? scene_.volumes.music : scene_.volumes.effects;
        if (!held || slot.voice->isAudible()) {
            slot.voice->mix(scene_.listener, held ? 0 : volume, buses_);
        }
        if (slot.voice->hasEnded()) {
            slot.voice.reset();
        }
    }
}

void Mixer::mixRooms() {
    constexpr float kIndoorGain = 1.8F;  // walls and a roof send more back than a yard does
    // The crossfade is of what goes in, so an echo rings on in the room where it began.
    const vec2 gains(std::sqrt(1 - scene_.indoors), kIndoorGain * std::sqrt(scene_.indoors));
    for (int room = 0; room < 2; ++room) {
        Block sent{};
        addRamped(sent, buses_.reverb, roomGains_[room], gains[room]);
        rooms_[room].process(sent, buses_.dry);
    }
    roomGains_ = gains;
}

void Mixer::mixStems() {
    for (int stem = 0; stem < kStemCount; ++stem) {
        const float gain = scene_.stemGains[stem] * scene_.volumes.music;
        if (stems_[stem] != nullptr && (gain > 0 || stemGains_[stem] > 0)) {
            // Every stem's place comes from the one clock, so they cannot drift apart.
            Playhead playhead(stems_[stem]->variants.front(), clock_);
            StereoBlock block;
            playhead.read(block);
            addRamped(buses_.dry[0], block[0], stemGains_[stem], gain);
            addRamped(buses_.dry[1], block[playhead.channels() - 1], stemGains_[stem], gain);
        }
        stemGains_[stem] = gain;
    }
}

void Mixer::mixBlock() {
    buses_ = {};
    // One queueful at most, so that a thread that never stops posting cannot hold up the sound.
    for (std::size_t taken = 0; taken < kMostCommands; ++taken) {
        const std::optional<Command> command = commands_.pop();
        if (!command) {
            break;
        }
        if (const Voice* voice = std::get_if<Voice>(&*command)) {
            start(*voice);
        } else {
            apply(std::get<Scene>(*command));
        }
    }
    mixVoices();
    mixRooms();
    mixStems();
    master_.process(buses_.dry, scene_.volumes.master);
    clock_ += kBlockFrames;
}

void Mixer::render(std::span<float> stereo) {
    for (std::size_t at = 0; at + 1 < stereo.size(); at += 2) {
        if (framesTaken_ == kBlockFrames) {
            mixBlock();
            framesTaken_ = 0;
        }
        stereo[at] = buses_.dry[0][framesTaken_];
        stereo[at + 1] = buses_.dry[1][framesTaken_];
        ++framesTaken_;
    }
}

int Mixer::busyVoices() const {
    return static_cast<int>(std::count_if(slots_.begin(), slots_.end(),
                                          [](const Slot& slot) { return slot.voice.has_value(); }));
}

}  // namespace salt::inline engine::audio
