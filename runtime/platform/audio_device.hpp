#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "runtime/platform/window.hpp"

namespace salt::platform {

/// The system's sound output.
class AudioDevice {
  public:
    /// Fills interleaved stereo frames, on a thread of the device's own.
    using Source = std::function<void(std::span<float>)>;

    /// If there is none, it says so on stderr and stays silent.
    explicit AudioDevice(int sampleRate);
    AudioDevice(const AudioDevice&) = delete;
    AudioDevice& operator=(const AudioDevice&) = delete;
    ~AudioDevice();

    /// The source before it is out of use on return.
    void play(Source source);

  private:
    static void fill(void* self, std::uint8_t* bytes, int count);

    SdlSubsystem sdl_;
    std::uint32_t device_ = 0;
    Source source_;
};

}  // namespace salt::platform
