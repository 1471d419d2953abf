#pragma once

#include <memory>
#include <vector>

#include "runtime/engine/audio/block.hpp"

struct kiss_fftr_state;

namespace salt::inline engine::audio {

/// Convolves one channel with a stereo impulse response, with no latency: uniformly partitioned
/// overlap-save. It costs nothing once its input has been silent for the length of the response.
class Convolver {
  public:
    explicit Convolver(const std::vector<StereoBlock>& response);

    /// Adds to `output`. It does not allocate.
    void process(const Block& input, StereoBlock& output);

  private:
    /// The bins of two blocks, in separate parts and padded, so that loops over them vectorise.
    struct Spectrum {
        static constexpr int kSize = kBlockFrames + 4;
        std::array<float, kSize> real{};
        std::array<float, kSize> imaginary{};
    };
    using Plan = std::unique_ptr<kiss_fftr_state, void (*)(void*)>;

    static void multiplyAdd(Spectrum& __restrict sum, const Spectrum& a, const Spectrum& b);
    Spectrum transform(const Block& first, const Block& second) const;
    void addSecondBlock(const Spectrum& spectrum, Block& output) const;

    Plan forward_;
    Plan inverse_;
    std::vector<std::array<Spectrum, 2>> partitions_;
    std::vector<Spectrum> history_;  ///< a ring of the inputs, the newest first
    std::size_t newest_ = 0;
    std::size_t silentBlocks_ = 0;
    Block previous_{};
};

}  // namespace salt::inline engine::audio
