#include "runtime/engine/audio/master.hpp"

#include <algorithm>
#include <cmath>

namespace salt::inline engine::audio {
namespace {

constexpr int kStepFrames = 32;
constexpr float kStepSeconds = static_cast<float>(kStepFrames) / kSampleRate;
/// Slow enough to let a shot's crack through to the soft clip.
constexpr float kAttackSeconds = 0.006F;
constexpr float kReleaseSeconds = 0.18F;

/// Straight up to a knee, so that quiet sounds are untouched, and tanh from there.
float softClip(float sample) {
    constexpr float kKnee = 0.5F;
    constexpr float kRoom = Master::kCeiling - kKnee;
    const float over = std::abs(sample) - kKnee;
    return over <= 0 ? sample : std::copysign(kKnee + kRoom * std::tanh(over / kRoom), sample);
}

}  // namespace

void Master::process(StereoBlock& block, float volume) {
    for (int first = 0; first < kBlockFrames; first += kStepFrames) {
        float peak = kThreshold / 2;
        for (int i = first; i < first + kStepFrames; ++i) {
            peak = std::max({peak, std::abs(block[0][i]), std::abs(block[1][i])});
        }
        const float seconds = peak > envelope_ ? kAttackSeconds : kReleaseSeconds;
        envelope_ += (peak - envelope_) * (kStepSeconds / seconds);
        const float over = std::max(envelope_ / kThreshold, 1.0F);
        const float wanted = volume * std::pow(over, 1 / kRatio - 1);
        const float step = (wanted - gain_) / kStepFrames;
        for (int i = first; i < first + kStepFrames; ++i) {
            gain_ += step;
            block[0][i] = softClip(gain_ * block[0][i]);
            block[1][i] = softClip(gain_ * block[1][i]);
        }
        gain_ = wanted;
    }
}

}  // namespace salt::inline engine::audio
