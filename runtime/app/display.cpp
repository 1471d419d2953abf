#include "runtime/app/display.hpp"

#include <utility>

#include "runtime/engine/device/native_context.hpp"

namespace salt::app {

Display::Display(const Options& options) : options_(options), picture_{.size = options.size} {
    if (!options.headless) {
        window_.emplace(options.size, options.checksDriver);
    } else if (options.draws) {
        context_.emplace(options.checksDriver);
        equip();
    }
}

/// On the context that draws the frames.
void Display::equip() {
    if (options_.checksDriver) {
        errors_.emplace();
    }
    workshop_.emplace(device::Workshop::usefulHelpers());
}

void Display::open(const game::Kind& kind, const game::Settings& settings) {
    kind_ = &kind;
    quality_ = settings.quality;
    if (window_) {
        window_->setShown(true);
        setFullscreen(settings.fullscreen != 0);
    }
    picture_.size = pictureSize();
    if (options_.draws) {
        isSoftware_ = device::capabilities().isSoftware;
        chooseQuality(options_.preset);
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
    if (window_ && !preset && !options_.renderScale && kind_->uses(&game::Settings::quality)) {
        governor_.emplace(render::suggestedPreset());
    }
    picture_.preset = preset.value_or(render::suggestedPreset());
    picture_.renderScale = options_.renderScale.value_or(0);
}

void Display::setFullscreen(bool fullscreen) {
    fullscreen_ = fullscreen;
    window_->setFullscreen(fullscreen);
}

bool Display::follow(const game::Settings& settings) {
    if (fullscreen_ != (settings.fullscreen != 0)) {
        setFullscreen(!fullscreen_);
    }
    const bool hasNewQuality = std::exchange(quality_, settings.quality) != settings.quality;
    if (hasNewQuality) {
        chooseQuality(std::nullopt);
    }
    const ivec2 size = pictureSize();
    return std::exchange(picture_.size, size) != size || hasNewQuality;
}

void Display::showStill(const Image<Rgba8>& still) {
    const ivec2 size(still.width, still.height);
    if (still_.size() != size) {
        still_ = device::Target(size, {device::Format::Rgba8});
    }
    still_.texture().write(still.pixels.data(), {size, 1});
    const ivec2 whole = window_->size();
    still_.stretchToWindow({0, whole.y}, {whole.x, 0});
    window_->swap();
    frameTimes_.showPicture();
}

/// A software driver's machine code belongs to the context that made it. So it is the stills that
/// get a context of their own, and the loading one then moves into the window.
void Display::beginLoading(std::function<void()> load) {
    window_->addContext();
    const auto context = device::NativeContext::current();
    window_->useFirstContext();
    loading_ = std::async(std::launch::async, [this, context, load = std::move(load)] {
        context.enter();
        const std::unique_ptr<const device::NativeContext, void (*)(const device::NativeContext*)>
            leaving(&context, [](const device::NativeContext* entered) { entered->leave(); });
        equip();
        load();
        device::finish();
        workshop_->dismissHelpers();
    });
}

bool Display::hasLoaded() const {
    return loading_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
}

std::exception_ptr Display::endLoading() {
    if (!loading_.valid()) {
        return nullptr;
    }
    try {
        loading_.wait();
        still_ = {};
        window_->dropFirstContext();
        queue_.emplace();
        loading_.get();
        return nullptr;
    } catch (const std::exception&) {
        loading_ = {};
        return std::current_exception();
    }
}

void Display::checkDriver() const {
    if (errors_) {
        errors_->check();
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
    if (picture != nullptr) {
        workshop_->dismissHelpers();
        checkDriver();
    }
}

void Display::drawInWindow(game::Picture& picture, double began, bool governs) {
    const std::optional<device::FrameCost> cost = queue_->show(
        began, [&] { picture.draw(); },
        [&] {
            picture.present(window_->size());
            if (veil_ && !veil_->draw(window_->size())) {
                veil_.reset();
            }
            window_->swap();
        });
    checkDriver();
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
    checkDriver();
    frameTimes_.add(queue_ ? queue_->drain() : std::nullopt);
    return frameTimes_;
}

}  // namespace salt::app
