#pragma once

#include "runtime/app/options.hpp"
#include "runtime/app/report.hpp"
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
    /// `options` and `kind` must outlive it.
    Display(const Options& options, const game::Kind& kind, const game::Settings& settings);

    const render::Options& pictureOptions() const { return picture_; }
    /// `picture` is null for a frame that is not drawn. `began` is when the frame did.
    void drawHeadless(game::Picture* picture, double began);
    /// Waits for the last frame.
    const FrameTimes& finish();

    // These need a window.
    bool isVisible() const { return window_->isVisible(); }
    bool isFullscreen() const { return window_->isFullscreen(); }
    void setFullscreen(bool fullscreen);
    /// Keeps `picture` to the settings and to the window's size.
    void follow(const game::Settings& settings, game::Picture& picture);
    /// If it `governs`, the frame's cost may change the quality.
    void drawInWindow(game::Picture& picture, double began, bool governs);

  private:
    ivec2 pictureSize() const;
    void chooseQuality(std::optional<Quality> preset);

    const Options& options_;
    const game::Kind& kind_;
    std::optional<platform::Window> window_;
    std::optional<device::HeadlessContext> context_;
    std::optional<device::FrameQueue> queue_;
    bool fullscreen_ = false;  ///< as last asked for
    int quality_;              ///< of the settings
    render::Options picture_;
    /// There is one while the quality is left to the program.
    std::optional<render::Governor> governor_;
    FrameTimes frameTimes_;
};

}  // namespace salt::app
