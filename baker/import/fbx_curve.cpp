#include "baker/import/fbx_curve.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "baker/import/scene.hpp"
#include "common/core/error.hpp"

namespace salt::importer {
namespace {

constexpr int kConstant = 0x2;
constexpr int kCubic = 0x8;
constexpr int kHoldsNext = 0x100;
constexpr std::size_t kNumbersARun = 4;

}  // namespace

FbxCurve::FbxCurve(const FbxRecord& record)
    : times_(record["KeyTime"].numbers()), values_(record["KeyValueFloat"].numbers()) {
    if (times_.size() != values_.size() || !std::ranges::is_sorted(times_)) {
        fail("an animation curve does not have one value for each time, in order");
    }
    for (double& time : times_) {
        time /= kFbxTicksASecond;
    }
    const std::vector<double> flags = record["KeyAttrFlags"].numbers();
    const std::vector<double> counts = record["KeyAttrRefCount"].numbers();
    const FbxRecord& slopes = record["KeyAttrDataFloat"];
    std::vector<double> data = slopes.numbers();
    // A text file gives these floats by their bits.
    if (!data.empty() && slopes.values[0].type == '*' &&
        slopes.values[0].bytes.find('.') == std::string_view::npos) {
        for (double& number : data) {
            number = std::bit_cast<float>(static_cast<std::uint32_t>(std::llround(number)));
        }
    }
    data.resize(flags.size() * kNumbersARun);
    for (std::size_t run = 0; run < std::min(flags.size(), counts.size()); ++run) {
        const auto left = static_cast<double>(times_.size() - runs_.size());
        runs_.insert(runs_.end(),
                     counts[run] > 0 ? static_cast<std::size_t>(std::min(counts[run], left)) : 0,
                     {static_cast<int>(std::llround(flags[run])),
                      static_cast<float>(data[kNumbersARun * run]),
                      static_cast<float>(data[kNumbersARun * run + 1])});
    }
    runs_.resize(times_.size());
}

float FbxCurve::at(double seconds) const {
    const std::size_t next = std::ranges::upper_bound(times_, seconds) - times_.begin();
    if (next == 0 || next == times_.size()) {
        return static_cast<float>(next == 0 ? values_.front() : values_.back());
    }
    const Run& run = runs_[next - 1];
    const auto from = static_cast<float>(values_[next - 1]);
    const auto to = static_cast<float>(values_[next]);
    const auto span = static_cast<float>(times_[next] - times_[next - 1]);
    const float share = static_cast<float>(seconds - times_[next - 1]) / span;
    if ((run.flags & kConstant) != 0) {
        return (run.flags & kHoldsNext) != 0 && share > 0 ? to : from;
    }
    return (run.flags & kCubic) != 0
               ? hermite(from, run.leaving * span, to, run.arriving * span, share)
               : from + (to - from) * share;
}

}  // namespace salt::importer
