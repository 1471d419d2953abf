#include "runtime/engine/audio/playhead.hpp"

#include <algorithm>
#include <cmath>

#include "common/math/vectors.hpp"

namespace salt::inline engine::audio {
namespace {

/// The Catmull-Rom spline, a fraction `t` of the way from `b` to `c`.
float spline(float a, float b, float c, float d, float t) {
    return b + 0.5F * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

template <typename Sample>
void resample(Block& block, std::int64_t position, std::int64_t step, const Sample& sampleAt) {
    for (float& out : block) {
        const std::int64_t frame = position >> 32;
        const float between = static_cast<float>(position & 0xFFFF'FFFF) * 0x1p-32F;
        out = spline(sampleAt(frame - 1), sampleAt(frame), sampleAt(frame + 1), sampleAt(frame + 2),
                     between) *
              (1 / kPcmFullScale);
        position += step;
    }
}

/// Where `at` falls if what lies between `start` and `end` repeats for ever.
std::int64_t wrapped(std::int64_t at, std::int64_t start, std::int64_t end) {
    return at < end ? at : start + (at - start) % (end - start);
}

}  // namespace

Playhead::Playhead(const Clip& clip, std::int64_t elapsed) : clip_(&clip), loops_(clip.loop) {
    const std::int64_t scaled = elapsed * clip.rate;
    const std::int64_t whole = scaled / kSampleRate;
    const std::int64_t frame =
        clip.loop ? wrapped(whole, clip.intro, clip.frames() - clip.tail) : whole;
    position_ = (frame << kFractionBits) + (scaled % kSampleRate << kFractionBits) / kSampleRate;
}

Playhead Playhead::once() const {
    Playhead single = *this;
    single.loops_ = false;
    return single;
}

Playhead Playhead::endless() const {
    constexpr int kSeamsInSecond = 20;
    Playhead repeating = *this;
    repeating.loops_ = clip_->frames() > 0;
    repeating.seam_ = clip_->loop ? 0 : std::min(clip_->frames() / 4, clip_->rate / kSeamsInSecond);
    return repeating;
}

void Playhead::read(StereoBlock& block, float pitch) {
    const std::int64_t frames = clip_->frames() - (loops_ ? clip_->tail : 0);
    const std::int64_t intro = clip_->intro + seam_;
    const std::int64_t stride = clip_->channels;
    const auto step = static_cast<std::int64_t>(0x1p32 * pitch * clip_->rate / kSampleRate);
    const std::int64_t end = position_ + step * kBlockFrames;
    const bool inside =
        position_ >> kFractionBits >= 1 && (end >> kFractionBits) + 2 < frames - seam_;
    for (int side = 0; side < stride; ++side) {
        const std::int16_t* samples = clip_->samples.data() + side;
        if (inside) {
            resample(block[side], position_, step,
                     [=](std::int64_t frame) -> float { return samples[frame * stride]; });
            continue;
        }
        resample(block[side], position_, step, [&](std::int64_t frame) -> float {
            const std::int64_t before = frame == -1 && intro == 0 ? frames - 1 : frame;
            const std::int64_t at = loops_ ? wrapped(before, intro, frames) : frame;
            if (const std::int64_t into = at - (frames - seam_); seam_ > 0 && into >= 0) {
                const float turn = kPi / 2 * static_cast<float>(into) / static_cast<float>(seam_);
                return std::cos(turn) * static_cast<float>(samples[at * stride]) +
                       std::sin(turn) * static_cast<float>(samples[into * stride]);
            }
            return at >= 0 && at < frames ? samples[at * stride] : 0;
        });
    }
    position_ = loops_ ? wrapped(end, intro << kFractionBits, frames << kFractionBits) : end;
}

float Playhead::shareLeft() const {
    const auto played = static_cast<float>(std::max<std::int64_t>(position_ >> kFractionBits, 0));
    return loops_ ? 1 : 1 - played / static_cast<float>(clip_->frames());
}

bool Playhead::hasEnded() const {
    return !loops_ && position_ >> kFractionBits >= clip_->frames();
}

}  // namespace salt::inline engine::audio
