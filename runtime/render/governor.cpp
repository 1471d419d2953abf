#include "runtime/render/governor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/render/preset.hpp"

namespace salt::render {
namespace {

constexpr int kFloorPercent = 60;
constexpr int kStepPercent = 5;
constexpr float kWindowSeconds = 1;
constexpr int kFewestFrames = 4;
/// Between these shares of the budget, nothing changes.
constexpr float kCalmLoad = 1.04F;
constexpr float kSlowLoad = 1.15F;
constexpr int kFirstPatience = 2;  // windows
constexpr int kMostPatience = 64;

}  // namespace

Governor::Governor(Quality preset, float budgetSeconds) : budget_(budgetSeconds) {
    start(preset);
}

void Governor::start(Quality preset) {
    preset_ = preset;
    percent_ = static_cast<int>(std::lround(presetOf(preset).renderScale * 100));
    floorHits_ = 0;
    patience_ = kFirstPatience;
}

bool Governor::observe(float seconds) {
    windowSeconds_ += seconds;
    windowLongest_ = std::max(windowLongest_, seconds);
    if (++windowFrames_ < kFewestFrames || windowSeconds_ < kWindowSeconds) {
        return false;
    }
    // Leaving out the longest frame forgives one stall, such as a window being dragged.
    const float mean = (std::exchange(windowSeconds_, 0) - std::exchange(windowLongest_, 0)) /
                       static_cast<float>(std::exchange(windowFrames_, 0) - 1);
    const float load = mean / budget_;
    const std::pair before(preset_, percent_);
    const bool afterRaise = std::exchange(justRaised_, false);
    calmWindows_ = load < kCalmLoad ? calmWindows_ + 1 : 0;
    if (load > kSlowLoad) {
        patience_ = afterRaise ? std::min(2 * patience_, kMostPatience) : patience_;
        slowDown(load);
    } else if (calmWindows_ >= patience_) {
        speedUp();
    }
    return before != std::pair(preset_, percent_);
}

void Governor::slowDown(float load) {
    if (percent_ > kFloorPercent) {
        // Time goes with the number of pixels.
        const auto wanted = static_cast<int>(static_cast<float>(percent_) / std::sqrt(load));
        percent_ = std::max(wanted / kStepPercent * kStepPercent, kFloorPercent);
    } else if (++floorHits_ >= 2 && preset_ != Quality::Low) {
        start(static_cast<Quality>(static_cast<int>(preset_) - 1));
    }
}

void Governor::speedUp() {
    calmWindows_ = 0;
    floorHits_ = 0;
    justRaised_ = percent_ < 100;
    percent_ = std::min(percent_ + kStepPercent, 100);
}

}  // namespace salt::render
