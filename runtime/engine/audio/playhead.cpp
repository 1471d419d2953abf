#include "runtime/engine/audio/playhead.hpp"

#include <algorithm>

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

void Playhead::read(StereoBlock& block, float pitch) {
    const std::int64_t frames = clip_->frames() - (loops_ ? clip_->tail : 0);
    const std::int64_t intro = clip_->intro;
    const std::int64_t stride = clip_->channels;
    const auto step = static_cast<std::int64_t>(0x1p32 * pitch * clip_->rate / kSampleRate);
    const std::int64_t end = position_ + step * kBlockFrames;
    const bool inside = position_ >> kFractionBits >= 1 && (end >> kFractionBits) + 2 < frames;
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
