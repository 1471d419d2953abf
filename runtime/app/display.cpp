#include "runtime/app/display.hpp"

#include <utility>

namespace salt::app {

Display::Display(const Options& options, const game::Kind& kind, const game::Settings& settings)
    : options_(options), kind_(kind), quality_(settings.quality) {
    if (!options.headless) {
        window_.emplace(options.size);
        queue_.emplace();
        setFullscreen(settings.fullscreen != 0);
    } else if (options.draws) {
        context_.emplace();
    }
    picture_.size = pictureSize();
    if (options.draws) {
        chooseQuality(options.preset);
    }
}

/// A window that is too large to draw gets a picture a whole number of times smaller, stretched.
ivec2 Display::pictureSize() const {
    if (!window_) {
        return options_.size;
    }
    const ivec2 size = window_->size();
    const auto most =
        static_cast<int>(kLargestSide / std::max(options_.renderScale.value_or(1), 1.0F));
    const int shrink = (std::max(size.x, size.y) + most - 1) / most;
    return (size + shrink - 1) / shrink;
}

/// `preset` outranks the settings.
void Display::chooseQuality(std::optional<Quality> preset) {
    if (!preset && quality_ > 0) {
        preset = static_cast<Quality>(quality_ - 1);
    }
    governor_.reset();
    if (window_ && !preset && !options_.renderScale && kind_.uses(&game::Settings::quality)) {
        governor_.emplace(render::suggestedPreset());
    }
    picture_.preset = preset.value_or(render::suggestedPreset());
    picture_.renderScale = options_.renderScale.value_or(0);
}

void Display::setFullscreen(bool fullscreen) {
    fullscreen_ = fullscreen;
    window_->setFullscreen(fullscreen);
}

void Display::follow(const game::Settings& settings, game::Picture& picture) {
    if (fullscreen_ != (settings.fullscreen != 0)) {
        setFullscreen(!fullscreen_);
    }
    const bool hasNewQuality = std::exchange(quality_, settings.quality) != settings.quality;
    if (hasNewQuality) {
        chooseQuality(std::nullopt);
    }
    if (const ivec2 size = pictureSize(); hasNewQuality || size != picture_.size) {
        picture_.size = size;
        picture.setOptions(picture_);
    }
}

void Display::drawHeadless(game::Picture* picture, double began) {
    if (picture != nullptr) {
        picture->draw();
        device::finish();
    }
    if (options_.json) {
        frameTimes_.finishFrame(began);
    }
}

void Display::drawInWindow(game::Picture& picture, double began, bool governs) {
    const std::optional<device::FrameCost> cost = queue_->show(
        began, [&] { picture.draw(); },
        [&] {
            picture.present(window_->size());
            window_->swap();
        });
    if (options_.json) {
        frameTimes_.add(cost);
    }
    if (!governor_ || !cost || !governs) {
        return;
    }
    // Frames that the display could not show are not worth any quality.
    const int fps = std::min({kDefaultFps, options_.fps.value_or(kDefaultFps),
                              window_->refreshRate().value_or(kDefaultFps)});
    // The CPU and the GPU work side by side, so the slower one sets the pace.
    if (governor_->observe(std::max(cost->cpu, cost->gpu), 1 / static_cast<float>(fps))) {
        picture_ = {governor_->preset(), picture_.size, governor_->renderScale()};
        picture.setOptions(picture_);
    }
}

const FrameTimes& Display::finish() {
    frameTimes_.add(queue_ ? queue_->drain() : std::nullopt);
    return frameTimes_;
}

}  // namespace salt::app
