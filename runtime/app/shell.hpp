#pragma once

#include "runtime/app/cache_watch.hpp"
#include "runtime/app/controls.hpp"
#include "runtime/app/display.hpp"
#include "runtime/app/session.hpp"
#include "runtime/app/speaker.hpp"

namespace salt::app {

/// One run of saltplay, of whichever game the cache holds.
class Shell {
  public:
    /// Loads the cache and opens the devices. `options` must outlive it.
    explicit Shell(const Options& options);

    /// Does all of one frame. False if that was the last.
    bool frame();
    /// Sleeps until the next frame is worth doing, for a caller that has no pace of its own.
    void wait() const;
    /// Writes what the options ask for, and returns the exit status.
    int finish();

  private:
    game::Game& game() const { return *bake_->game; }
    double step() const { return 1.0 / options_.fps.value_or(kDefaultFps); }
    Situation situation() const;
    void reload();
    void listen(float seconds);
    void obey(int order);
    /// Returns the seconds for which the game ran.
    double advance(double seconds);
    void present(double seconds, double played);
    void draw();
    bool hasEnded() const;
    Value describe() const;

    const Options& options_;
    CacheWatch watch_;
    /// It is opened after the cache has proved sound, and must outlive the picture.
    std::optional<Display> display_;
    std::unique_ptr<Bake> bake_;
    Session session_;
    std::optional<SettingsFile> settingsFile_;
    Menus menus_;
    std::optional<Speaker> speaker_;
    Controls controls_{menus_};
    std::optional<Trace> trace_;

    int frames_ = 0;
    int reloads_ = 0;
    std::string reloadFailure_;
    double began_ = 0;  ///< this frame, by the clock
    double time_ = 0;
    double stirredAt_ = 0;    ///< the `time_` of the last thing that could change a paused picture
    bool restarted_ = false;  ///< in this frame
    bool idles_ = false;
    bool quits_ = false;
};

}  // namespace salt::app
