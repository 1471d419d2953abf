#include "runtime/engine/render/governor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/engine/render/preset.hpp"

namespace salt::inline engine::render {
namespace {

constexpr int kFloorPercent = 60;
constexpr int kStepPercent = 5;
constexpr float kWindowSeconds = 1;
constexpr int kFewestFrames = 4;
/// A load is work as a share of the budget. The scale is chosen for this one, and kept up to 1.
constexpr float kWantedLoad = 0.9F;
/// The next preset costs about twice as much, and can give up resolution if it costs more.
constexpr float kRoomForPreset = 0.55F;

}  // namespace

bool Governor::Patience::runsOut(bool hasRoom) {
    waited = hasRoom ? waited + 1 : 0;
    if (waited < windows) {
        return false;
    }
    waited = 0;
    stepped = true;
    return true;
}

void Governor::Patience::stepDown() {
    if (std::exchange(stepped, false)) {
        windows = std::min(windows * growth, most);
    }
}

Governor::Governor(Quality preset) : highest_(preset), preset_(preset) {
    start(0);
}

void Governor::start(int presetStep) {
    preset_ = static_cast<Quality>(static_cast<int>(preset_) + presetStep);
    percent_ = static_cast<int>(std::lround(presetOf(preset_).renderScale * 100));
    floorHits_ = 0;
}

bool Governor::observe(float work, float budget) {
    windowSeconds_ += std::max(work, budget);
    loadSum_ += work / budget;
    heaviestLoad_ = std::max(heaviestLoad_, work / budget);
    if (++windowFrames_ < kFewestFrames || windowSeconds_ < kWindowSeconds) {
        return false;
    }
    windowSeconds_ = 0;
    // Leaving out the longest frame forgives one stall, such as a new cache being loaded.
    const float load = (std::exchange(loadSum_, 0) - std::exchange(heaviestLoad_, 0)) /
                       static_cast<float>(std::exchange(windowFrames_, 0) - 1);
    const std::pair before(preset_, percent_);
    if (load > 1) {
        slowDown(load);
    } else {
        speedUp(load);
    }
    return before != std::pair(preset_, percent_);
}

/// Time goes with the number of pixels, at worst.
int Governor::percentThatFits(float load) const {
    const float fits = static_cast<float>(percent_) * std::sqrt(kWantedLoad / std::max(load, 0.1F));
    return std::clamp(static_cast<int>(fits) / kStepPercent * kStepPercent, kFloorPercent, 100);
}

void Governor::slowDown(float load) {
    forScale_.waited = 0;
    forPreset_.waited = 0;
    if (percent_ > kFloorPercent) {
        forScale_.stepDown();
        percent_ = percentThatFits(load);
    } else if (++floorHits_ >= 2 && preset_ != Quality::Low) {
        forPreset_.stepDown();
        start(-1);
    }
}

void Governor::speedUp(float load) {
    floorHits_ = 0;
    if (forScale_.runsOut(percentThatFits(load) > percent_)) {
        percent_ = percentThatFits(load);
    } else if (forPreset_.runsOut(percent_ == 100 && preset_ < highest_ && load < kRoomForPreset)) {
        start(1);
    }
}

}  // namespace salt::inline engine::render
