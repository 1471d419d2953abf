#pragma once

#include <optional>

#include "baker/kit/synthesis/signal.hpp"

namespace salt::inline kit::synthesis {

/// A sound from a file.
struct Recording {
    struct Loop {
        int start = 0;
        int end = 0;  ///< the first frame after it
    };

    Signal signal;
    std::optional<Loop> loop;

    /// `frames` of one channel from frame `start` on, `step` frames apart, through a windowed sinc
    /// that lets nothing fold back above -90 dB. It goes round the loop, or ends in silence.
    Samples play(std::size_t channel, double start, double step, int frames) const;

    /// One channel as the mean of all, or two as they are or as copies of the one.
    Recording withChannels(int count) const;
    /// A loop keeps a whole number of frames, so the pitch may move by half a frame in its length.
    Recording atRate(int rate) const;
};

}  // namespace salt::inline kit::synthesis
