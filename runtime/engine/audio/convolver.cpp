#include "runtime/engine/audio/convolver.hpp"

#include <kiss_fftr.h>

#include <algorithm>
#include <cstdlib>

namespace salt::inline engine::audio {
namespace {

constexpr int kWindow = 2 * kBlockFrames;
constexpr int kBins = kBlockFrames + 1;

}  // namespace

Convolver::Convolver(const std::vector<StereoBlock>& response)
    : forward_(kiss_fftr_alloc(kWindow, 0, nullptr, nullptr), std::free),
      inverse_(kiss_fftr_alloc(kWindow, 1, nullptr, nullptr), std::free),
      history_(response.size()) {
    for (const StereoBlock& part : response) {
        partitions_.push_back({transform(part[0], {}), transform(part[1], {})});
    }
}

void Convolver::multiplyAdd(Spectrum& __restrict sum, const Spectrum& a, const Spectrum& b) {
    for (int i = 0; i < Spectrum::kSize; ++i) {
        sum.real[i] += a.real[i] * b.real[i] - a.imaginary[i] * b.imaginary[i];
        sum.imaginary[i] += a.real[i] * b.imaginary[i] + a.imaginary[i] * b.real[i];
    }
}

Convolver::Spectrum Convolver::transform(const Block& first, const Block& second) const {
    std::array<float, kWindow> window;
    std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), window.begin()));
    std::array<kiss_fft_cpx, kBins> bins;
    kiss_fftr(forward_.get(), window.data(), bins.data());
    Spectrum spectrum;
    for (int i = 0; i < kBins; ++i) {
        spectrum.real[i] = bins[i].r;
        spectrum.imaginary[i] = bins[i].i;
    }
    return spectrum;
}

void Convolver::addSecondBlock(const Spectrum& spectrum, Block& output) const {
    std::array<kiss_fft_cpx, kBins> bins;
    for (int i = 0; i < kBins; ++i) {
        bins[i] = {spectrum.real[i], spectrum.imaginary[i]};
    }
    std::array<float, kWindow> window;
    kiss_fftri(inverse_.get(), bins.data(), window.data());
    for (int i = 0; i < kBlockFrames; ++i) {
        output[i] += window[kBlockFrames + i] / kWindow;
    }
}

void Convolver::process(const Block& input, StereoBlock& output) {
    const std::size_t count = partitions_.size();
    silentBlocks_ = input == Block{} ? silentBlocks_ + 1 : 0;
    // By then every spectrum in the history is zero.
    if (count == 0 || silentBlocks_ > count + 1) {
        return;
    }
    newest_ = (newest_ + count - 1) % count;
    history_[newest_] = transform(previous_, input);
    previous_ = input;

    std::array<Spectrum, 2> sums;
    for (std::size_t age = 0; age < count; ++age) {
        const Spectrum& past = history_[(newest_ + age) % count];
        multiplyAdd(sums[0], past, partitions_[age][0]);
        multiplyAdd(sums[1], past, partitions_[age][1]);
    }
    addSecondBlock(sums[0], output[0]);
    addSecondBlock(sums[1], output[1]);
}

}  // namespace salt::inline engine::audio
