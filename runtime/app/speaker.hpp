#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/platform/window.hpp"
#include "runtime/shooter/view/sound/audio.hpp"

namespace salt::app {

/// Where the sound goes: the sound device, or a file.
class Speaker {
  public:
    /// With no `file` it opens the device, or says on stderr that it has none and stays silent.
    explicit Speaker(std::string file);
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    /// Plays `source` from now on; null is silence. The one before it is free on return.
    void connect(shooter::view::sound::Audio* source);
    /// A file takes the sound up to `time`, in seconds. A device keeps its own time.
    void catchUp(double time);
    /// Writes the file, if there is one.
    void save() const;

  private:
    static void fill(void* self, std::uint8_t* bytes, int count);

    std::string file_;
    std::vector<std::int16_t> recorded_;
    std::vector<float> block_;
    std::optional<platform::SdlSubsystem> sdl_;
    std::uint32_t device_ = 0;
    shooter::view::sound::Audio* source_ = nullptr;
};

}  // namespace salt::app
