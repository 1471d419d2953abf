#pragma once

#include <future>

#include "runtime/app/options.hpp"
#include "runtime/app/report.hpp"
#include "runtime/app/veil.hpp"
#include "runtime/engine/device/context.hpp"
#include "runtime/engine/device/frame_queue.hpp"
#include "runtime/engine/game/game.hpp"
#include "runtime/engine/render/governor.hpp"
#include "runtime/platform/window.hpp"

namespace salt::app {

/// Where the picture goes: a window, or nowhere. It chooses the picture's size and quality, and
/// times the frames.
class Display {
  public:
    /// Opens the device, but shows no window yet. `options` must outlive it.
    explicit Display(const Options& options);
    /// `kind` must outlive it.
    void open(const game::Kind& kind, const game::Settings& settings);

    const render::Options& pictureOptions() const { return picture_; }
    /// Unless nothing is drawn.
    device::Workshop& workshop() { return *workshop_; }
    bool isSoftware() const { return isSoftware_; }
    /// `picture` is null for a frame that is not drawn. `began` is when the frame did.
    void drawHeadless(game::Picture* picture, double began);
    /// Waits for the last frame.
    const FrameTimes& finish();

    // These need a window.
    bool isVisible() const { return window_->isVisible(); }
    bool isFullscreen() const { return window_->isFullscreen(); }
    void setFullscreen(bool fullscreen);
    void hide() { window_->setShown(false); }
    /// Keeps to the settings and to the window's size. True if the picture's options have changed.
    bool follow(const game::Settings& settings);
    /// Until `endLoading`, in place of frames.
    void showStill(const Image<Rgba8>& still);
    /// Runs `load` on another thread, with the context that will draw the frames.
    void beginLoading(std::function<void()> load);
    bool hasLoaded() const;
    /// Waits for that, takes the context back, and gives whatever `load` threw.
    std::exception_ptr endLoading();
    void fadeFrom(const Image<Rgba8>& still) { veil_.emplace(*workshop_, still); }
    bool isFadingIn() const { return veil_.has_value(); }
    /// If it `governs`, the frame's cost may change the quality.
    void drawInWindow(game::Picture& picture, double began, bool governs);

  private:
    void equip();
    void checkDriver() const;
    ivec2 pictureSize() const;
    void chooseQuality(std::optional<Quality> preset);

    const Options& options_;
    const game::Kind* kind_ = nullptr;
    std::optional<platform::Window> window_;
    std::optional<device::HeadlessContext> context_;
    std::optional<device::ErrorWatch> errors_;
    std::optional<device::Workshop> workshop_;
    std::optional<device::FrameQueue> queue_;
    device::Target still_;
    std::future<void> loading_;
    std::optional<Veil> veil_;
    bool isSoftware_ = false;
    bool fullscreen_ = false;  ///< as last asked for
    int quality_ = 0;          ///< of the settings
    render::Options picture_;
    /// There is one while the quality is left to the program.
    std::optional<render::Governor> governor_;
    FrameTimes frameTimes_;
};

}  // namespace salt::app
