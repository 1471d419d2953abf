#pragma once

#include <functional>

#include "baker/base/params.hpp"
#include "baker/kit/synthesis/signal.hpp"

namespace salt::inline kit::synthesis {

/// What the layers and effects of one sound have in common.
struct Timeline {
    int rate = 0;
    int channels = 1;
    int frames = 0;
    bool loop = false;
    double barSeconds = 0;

    double seconds() const { return static_cast<double>(frames) / rate; }
    /// Of the crossfade that closes a loop.
    int overlapFrames() const;
};

/// A list of effects, of a layer or of a whole sound.
class Effects {
  public:
    static Param declaration();

    Effects(const Value& list, const Timeline& timeline);

    /// In a loop the effects are run in on its end first, so echoes and ringing cross the seam.
    void apply(Signal& signal, Random& random) const;
    /// Roughly, in samples through one filter.
    double work() const;

    struct Stage {
        /// `startTime` is the time of the signal's first frame: negative during a run-in.
        std::function<void(Signal& signal, double startTime, Random& random)> apply;
        double memory = 0;  ///< seconds for which its input is still heard
        double workPerSample = 1;
    };

  private:
    int runInFrames() const;

    Timeline timeline_;
    std::vector<Stage> stages_;
};

}  // namespace salt::inline kit::synthesis
