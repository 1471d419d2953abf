#include "runtime/engine/render/sieves.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "runtime/engine/render/crew.hpp"

namespace salt::inline engine::render {
namespace {

/// Each further strip has to project more of the same parts again.
constexpr unsigned kMostStrips = 4;
/// A triangle that shows takes as long as this many that do not.
constexpr float kShownWork = 12;
constexpr float kNarrowest = 0.1F;  // of the picture

}  // namespace

Sieves::Sieves(unsigned strips)
    : strips_(strips > 0 ? strips
                         : std::clamp(std::thread::hardware_concurrency(), 1U, kMostStrips)) {
    for (Strip& strip : strips_) {
        strip.share = 1 / static_cast<float>(strips_.size());
    }
}

Sieves::~Sieves() = default;

// Room that is never written to takes no memory, and keeps frames from allocating.
void Sieves::clear() {
    constexpr std::size_t kUsualTriangles = 65'536;
    constexpr std::size_t kUsualBatches = 4096;
    indices_.clear();
    indices_.reserve(3 * kUsualTriangles);
    merged_.reserve(kUsualTriangles);
    before_.reserve(kUsualTriangles);
    ranges_.reserve(kUsualBatches);
    for (Strip& strip : strips_) {
        strip.room.reserve(kUsualTriangles);
        strip.shown.reserve(kUsualTriangles);
        strip.found.reserve(kUsualBatches);
    }
}

Sieves::Range Sieves::append(const std::uint32_t* indices,
                             std::span<const std::uint32_t> triangles) {
    const std::size_t first = indices_.size();
    indices_.resize(first + 3 * triangles.size());
    for (std::uint32_t* out = indices_.data() + first; const std::size_t triangle : triangles) {
        out = std::copy_n(indices + 3 * triangle, 3, out);
    }
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(indices_.size() - first)};
}

Sieves::Range Sieves::siftAlone(const Sieve::Batch& batch, ivec2 size, float focalLength) {
    Sieve& sieve = strips_.front().sieve;
    sieve.start(size, focalLength);
    merged_.clear();
    sieve.add(batch, merged_);
    return append(batch.indices.data(), merged_);
}

void Sieves::sift(Strip& strip, std::size_t count, const Source& source, float focalLength) {
    strip.shown.clear();
    strip.found.assign(count, {});
    strip.work = 1;
    const std::size_t width = strip.right - strip.left;
    if (width == 0) {
        return;
    }
    strip.sieve.start(size_, focalLength, strip.left, strip.right);
    for (std::size_t number = 0; number < count; ++number) {
        if (const std::optional<Sieve::Batch> batch = source(number, strip.sieve, strip.room)) {
            const auto first = static_cast<std::uint32_t>(strip.shown.size());
            strip.sieve.add(*batch, strip.shown);
            const auto shown = static_cast<std::uint32_t>(strip.shown.size()) - first;
            strip.found[number] = Found{batch->indices.data(), {first, shown}};
            strip.work += static_cast<float>(batch->indices.size()) / 3 +
                          kShownWork * static_cast<float>(shown);
        }
    }
    for (std::size_t row = 0; row < static_cast<std::size_t>(size_.y); ++row) {
        std::copy_n(&strip.sieve.depths()[row * width], width,
                    &depths_[row * size_.x + strip.left]);
    }
}

/// By counted work and not by time, so that a frame's triangles are the same in every run.
void Sieves::balance() {
    float sum = 0;
    for (Strip& strip : strips_) {
        strip.share /= std::sqrt(std::sqrt(strip.work));
        sum += strip.share;
    }
    float kept = 0;
    for (Strip& strip : strips_) {
        strip.share = std::max(strip.share / sum, kNarrowest);
        kept += strip.share;
    }
    for (Strip& strip : strips_) {
        strip.share /= kept;
    }
}

std::span<const std::optional<Sieves::Range>> Sieves::siftView(std::size_t count,
                                                               const Source& source, ivec2 size,
                                                               float focalLength) {
    size_ = size;
    depths_.resize(static_cast<std::size_t>(size.x) * size.y);
    float reached = 0;
    int left = 0;
    for (Strip& strip : strips_) {
        reached += strip.share;
        strip.left = left;
        strip.right = left = static_cast<int>(std::lround(reached * static_cast<float>(size.x)));
    }
    if (!crew_) {
        crew_ = std::make_unique<Crew>(strips_.size());
    }
    const auto work = [&](std::size_t strip) { sift(strips_[strip], count, source, focalLength); };
    crew_->run(std::cref(work));
    balance();

    ranges_.clear();
    for (std::size_t number = 0; number < count; ++number) {
        std::optional<const std::uint32_t*> indices;
        merged_.clear();
        for (const Strip& strip : strips_) {
            if (const std::optional<Found>& found = strip.found[number]) {
                indices = found->indices;
                std::swap(before_, merged_);
                merged_.clear();
                std::ranges::set_union(
                    before_, std::span(strip.shown).subspan(found->shown.first, found->shown.count),
                    std::back_inserter(merged_));
            }
        }
        ranges_.push_back(indices ? std::optional(append(*indices, merged_)) : std::nullopt);
    }
    return ranges_;
}

}  // namespace salt::inline engine::render
