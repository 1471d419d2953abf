#include "runtime/platform/audio_device.hpp"

#include <SDL.h>

#include "common/core/messages.hpp"

namespace salt::platform {

AudioDevice::AudioDevice(int sampleRate) : sdl_(SDL_INIT_AUDIO) {
    constexpr int kFramesAtOnce = 512;  // 11 ms
    const SDL_AudioSpec wanted{.freq = sampleRate,
                               .format = AUDIO_F32SYS,
                               .channels = 2,
                               .samples = kFramesAtOnce,
                               .callback = fill,
                               .userdata = this};
    if (sdl_.started()) {
        device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    }
    if (device_ == 0) {
        say("no sound device ({}): playing silently\n", SDL_GetError());
    }
}

// SDL passes over a device of 0 in each of these calls.
AudioDevice::~AudioDevice() {
    SDL_CloseAudioDevice(device_);
}

void AudioDevice::play(Source source) {
    SDL_LockAudioDevice(device_);
    source_ = std::move(source);
    SDL_UnlockAudioDevice(device_);
    SDL_PauseAudioDevice(device_, 0);
}

void AudioDevice::fill(void* self, std::uint8_t* bytes, int count) {
    static_cast<AudioDevice*>(self)->source_(
        {reinterpret_cast<float*>(bytes), count / sizeof(float)});
}

}  // namespace salt::platform
