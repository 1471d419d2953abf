#pragma once

#include "runtime/app/cache_watch.hpp"
#include "runtime/app/controls.hpp"
#include "runtime/app/display.hpp"
#include "runtime/app/session.hpp"
#include "runtime/app/speaker.hpp"
#include "runtime/app/waiting_room.hpp"

namespace salt::app {

/// One run of saltplay, of whichever game the cache holds.
class Shell {
  public:
    /// Opens the cache and the devices. In a window, the level goes on loading during the first
    /// calls of `frame`. `options` must outlive it.
    explicit Shell(const Options& options);
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;
    ~Shell();

    /// Does all of one frame. False if that was the last.
    bool frame();
    /// Sleeps until the next frame is worth doing, for a caller that has no pace of its own.
    void wait();
    /// Writes what the options ask for, and returns the exit status.
    int finish();
    /// Then destroying it waits for the level.
    bool isLoading() const { return waitingRoom_.has_value(); }

  private:
    game::Game& game() const { return *bake_->game; }
    double step() const { return 1.0 / options_.fps.value_or(kDefaultFps); }
    std::unique_ptr<Bake> openWithDisplay();
    void beginLoading();
    // Both are false for the last frame.
    bool awaitLevel();
    bool playFrame();
    game::Moment momentOf(double seconds, double played, const game::Input& pending) const;
    Situation situation() const;
    bool followsBakes() const;
    void reload();
    void remake(Cache cache);
    /// Whether anything happened.
    bool listen(float seconds);
    void obey(int order);
    /// Returns the seconds for which the game ran.
    double advance(double seconds);
    void present(double seconds, double played);
    void draw();
    bool hasEnded() const;
    Value describe() const;

    const Options& options_;
    CacheWatch watch_;
    /// It must outlive the picture.
    std::optional<Display> display_;
    std::unique_ptr<Bake> bake_;
    Session session_;
    std::optional<SettingsFile> settingsFile_;
    Menus menus_;
    std::optional<Speaker> speaker_;
    Controls controls_{menus_};
    std::optional<Trace> trace_;
    /// There is one while the level loads, and then the game may only be looked at.
    std::optional<WaitingRoom> waitingRoom_;
    std::vector<int> waitingOrders_;
    bool hasNewOptions_ = false;  ///< that the picture has not been told

    int frames_ = 0;
    int reloads_ = 0;
    int remakes_ = 0;  ///< those of them that made the game and its picture anew
    std::string reloadFailure_;
    double began_ = 0;  ///< this frame, by the clock
    double time_ = 0;
    double stirredAt_ = 0;    ///< the `time_` of the last thing that could change a paused picture
    bool restarted_ = false;  ///< in this frame
    bool idles_ = false;
    bool quits_ = false;
};

}  // namespace salt::app
