#include "runtime/app/speaker.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>

#include "common/cache/sound/wav.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/messages.hpp"

namespace salt::app {
namespace {

constexpr int kChannels = 2;
constexpr int kDeviceFrames = 512;  // 11 ms
constexpr int kMostMinutes = 60;

}  // namespace

Speaker::Speaker(std::string file) : file_(std::move(file)) {
    if (!file_.empty()) {
        return;
    }
    SDL_AudioSpec wanted{};
    wanted.freq = kSampleRate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = kChannels;
    wanted.samples = kDeviceFrames;
    wanted.callback = fill;
    wanted.userdata = this;
    if (sdl_.emplace(SDL_INIT_AUDIO).started()) {
        device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    }
    if (device_ == 0) {
        say("no sound device ({}): playing silently\n", SDL_GetError());
        return;
    }
    SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
    if (device_ != 0) {
        SDL_CloseAudioDevice(device_);
    }
}

void Speaker::fill(void* self, std::uint8_t* bytes, int count) {
    const std::span stereo(reinterpret_cast<float*>(bytes), count / sizeof(float));
    if (shooter::view::sound::Audio* source = static_cast<Speaker*>(self)->source_) {
        source->render(stereo);
    } else {
        std::ranges::fill(stereo, 0.0F);
    }
}

void Speaker::connect(shooter::view::sound::Audio* source) {
    if (device_ == 0) {
        source_ = source;
        return;
    }
    SDL_LockAudioDevice(device_);
    source_ = source;
    SDL_UnlockAudioDevice(device_);
}

void Speaker::catchUp(double time) {
    if (file_.empty() || source_ == nullptr) {
        return;
    }
    const double end = std::min(time, kMostMinutes * 60.0);
    block_.resize(std::llround(end * kSampleRate) * kChannels - recorded_.size());
    source_->render(block_);
    const std::vector<std::int16_t> samples = toPcm(block_);
    recorded_.insert(recorded_.end(), samples.begin(), samples.end());
    if (end < time && !samples.empty()) {
        say("{}: holds only the first {} minutes\n", file_, kMostMinutes);
    }
}

void Speaker::save() const {
    if (!file_.empty()) {
        writeFile(file_, encodeWav({.channels = kChannels, .samples = {recorded_, nullptr}}));
    }
}

}  // namespace salt::app
