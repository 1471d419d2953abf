#include "runtime/app/play.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/core/messages.hpp"
#include "common/image/png.hpp"
#include "runtime/app/cache_watch.hpp"
#include "runtime/app/cameras.hpp"
#include "runtime/app/controls.hpp"
#include "runtime/app/presentation.hpp"
#include "runtime/app/report.hpp"
#include "runtime/engine/device/context.hpp"
#include "runtime/engine/device/frame_queue.hpp"
#include "runtime/engine/render/governor.hpp"
#include "runtime/platform/clock.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::app {
namespace {

using namespace platform;

/// After a longer frame than this the game slows down, instead of jumping ahead unseen.
constexpr double kLongestFrame = 0.25;  // seconds
/// A pause is drawn for this long after anything happens, which lets its menu fade in.
constexpr double kSettlingTime = 0.5;  // seconds
constexpr double kRoundingSlack = 1e-6;

/// A headless run has none, and nor has a user with no home.
std::optional<SettingsFile> openSettings(const Options& options) {
    try {
        if (!options.headless) {
            return SettingsFile(xdgFolder("XDG_CONFIG_HOME", ".config") + "/settings.json");
        }
    } catch (const Error& error) {
        say("warning: settings are not kept: {}\n", error.what());
    }
    return std::nullopt;
}

/// One run of saltplay. The members are in the order in which they depend on each other.
class Program {
  public:
    explicit Program(const Options& options);

    /// Returns the exit status.
    int run();

  private:
    void playFrame(double seconds);
    void present(const shooter::sim::Events& events, double seconds);
    void drawHeadless(double began);
    void drawInWindow(double began);
    void govern(const device::FrameCost& cost);
    void takeControls(double seconds);
    void updateMenus(double seconds);
    /// True if the game has begun again.
    bool takeOrders();
    void takeSettings();
    render::Options choosePicture(std::optional<Quality> preset);
    void takeNewCache();
    void fitWindow();
    render::View view(const shooter::sim::Player& player) const;
    bool isScreenDue() const;
    bool hasEnded() const;
    Value describe() const;
    int finish();

    const Options& options_;
    CacheWatch watch_;
    std::unique_ptr<Session> session_;
    std::optional<SettingsFile> settingsFile_;
    Menus menus_;
    Settings applied_;
    std::optional<Window> window_;
    std::optional<device::FrameQueue> queue_;
    std::optional<device::HeadlessContext> context_;
    std::optional<Speaker> speaker_;
    std::optional<Presentation> presentation_;

    Controls controls_{menus_};
    /// There is one while the quality is left to the program.
    std::optional<render::Governor> governor_;
    /// What presenters are told when a menu starts a game.
    const shooter::sim::Events restart_{{shooter::sim::EventType::Retry}};
    bool quit_ = false;
    /// While there is one, the game stands still.
    std::optional<render::View> freeCamera_;
    render::View lastView_;
    std::optional<Trace> trace_;
    FrameTimes frameTimes_;
    int frames_ = 0;
    int reloads_ = 0;
    std::string reloadFailure_;
    double time_ = 0;
    double stirredAt_ = 0;  ///< the `time_` of the last thing that could change a paused picture
};

Program::Program(const Options& options)
    : options_(options),
      watch_(options.folder),
      session_(std::make_unique<Session>(options)),
      settingsFile_(openSettings(options)),
      menus_(settingsFile_ ? settingsFile_->settings() : Settings(), options.difficulty),
      applied_(menus_.settings()) {
    menus_.setNotice(settingsFile_ ? settingsFile_->notice() : "");
    const bool skipsTitle = options_.headless || options_.camera || options_.continues;
    if (!session_->isScripted()) {
        menus_.show(options_.screen.value_or(skipsTitle ? Screen::Play : Screen::Title));
    }
    lastView_ = view(session_->game().state().player);
    if (!options_.headless) {
        window_.emplace(options_.size);
        queue_.emplace();
        window_->setFullscreen(applied_.fullscreen != 0);
    } else if (options_.draws) {
        context_.emplace();
    }
    if (!options_.headless || !options_.audioOut.empty()) {
        speaker_.emplace(options_.audioOut);
    }
    std::optional<render::Options> picture;
    if (options_.draws) {
        picture = choosePicture(options_.preset);
    }
    presentation_.emplace(*session_, menus_, picture, speaker_ ? &*speaker_ : nullptr);
    if (!options_.trace.empty()) {
        trace_.emplace(options_.trace);
    }
}

/// `preset` outranks the settings.
render::Options Program::choosePicture(std::optional<Quality> preset) {
    if (!preset && applied_.quality > 0) {
        preset = static_cast<Quality>(applied_.quality - 1);
    }
    governor_.reset();
    if (window_ && !preset && !options_.renderScale) {
        governor_.emplace(render::suggestedPreset());
    }
    return {.preset = preset.value_or(render::suggestedPreset()),
            .size = window_ ? window_->size() : options_.size,
            .renderScale = options_.renderScale.value_or(0)};
}

int Program::run() {
    const double step = 1.0 / options_.fps.value_or(kDefaultFps);
    double seconds = step;
    do {
        // A replay belongs to one cache.
        if (window_ && options_.record.empty() && options_.replay.empty() && watch_.hasChanged()) {
            takeNewCache();
            stirredAt_ = time_;
        }
        const double began = now();
        playFrame(seconds);
        if (window_) {
            drawInWindow(began);
            controls_.watchGamepads();
            if (options_.fps) {
                std::this_thread::sleep_for(std::chrono::duration<double>(began + step - now()));
            }
            seconds = std::min(now() - began, std::max(kLongestFrame, step));
        } else {
            drawHeadless(began);
        }
        if (trace_) {
            trace_->write(describe());
        }
    } while (!hasEnded());
    return finish();
}

void Program::playFrame(double seconds) {
    ++frames_;
    time_ += seconds;
    bool restarted = false;
    if (window_) {
        updateMenus(0);
        takeControls(seconds);
        restarted = takeOrders();
        takeSettings();
        fitWindow();
    }
    // The world goes on behind the screens that end a game.
    const bool over = session_->game().state().progress.outcome != shooter::sim::Outcome::Playing;
    const bool held =
        over ? menus_.isPaused() || menus_.isBeforeGame() : menus_.screen() != Screen::Play;
    const double played = freeCamera_ || held || restarted ? 0 : seconds;
    session_->advance(played, controls_);
    if (isScreenDue()) {
        menus_.show(*options_.screen);
    }
    updateMenus(seconds);
    present(restarted ? restart_ : session_->game().events(), played);
}

/// A script plays to its end before --screen is shown.
bool Program::isScreenDue() const {
    return options_.screen && session_->isScripted() && hasEnded();
}

void Program::present(const shooter::sim::Events& events, double seconds) {
    if (presentation_->renderer() == nullptr && !speaker_) {
        return;
    }
    const shooter::sim::Playthrough& game = session_->game();
    shooter::sim::State shown = game.shownState();
    // The position lags by up to a tick, to be smooth. A person's own turning must not lag at all.
    if (!session_->isScripted() && shown.progress.outcome == shooter::sim::Outcome::Playing &&
        shown.player.adrift == 0) {
        const vec2 turn = controls_.pendingTurn();
        shown.player.yaw = shooter::sim::wrapAngle(game.state().player.yaw + turn.x);
        shown.player.pitch = std::clamp(game.state().player.pitch + turn.y,
                                        -shooter::sim::kMaxPitch, shooter::sim::kMaxPitch);
    }
    lastView_ = view(shown.player);
    presentation_->show({shown, events, static_cast<float>(seconds), time_,
                         !freeCamera_ && !options_.camera && !menus_.isBeforeGame()},
                        lastView_);
}

void Program::drawHeadless(double began) {
    const render::Renderer* renderer = presentation_->renderer();
    if (renderer != nullptr && (time_ >= options_.drawFrom || hasEnded())) {
        presentation_->draw();
        device::finish();
    }
    if (options_.json) {
        frameTimes_.finishFrame(began);
    }
}

void Program::drawInWindow(double began) {
    const bool isStill = menus_.isPaused() && time_ > stirredAt_ + kSettlingTime;
    // The report needs the first frame, and a screenshot the last.
    if ((isStill || !window_->isVisible()) && frames_ > 1 && !hasEnded()) {
        Window::idle();
        return;
    }
    const std::optional<device::FrameCost> cost = queue_->show(
        began, [this] { presentation_->draw(); },
        [this] {
            presentation_->renderer()->present();
            window_->swap();
        });
    if (options_.json) {
        frameTimes_.add(cost);
    }
    if (governor_ && cost && !menus_.isPaused() && !hasEnded()) {
        govern(*cost);
    }
}

void Program::govern(const device::FrameCost& cost) {
    // Frames that the display could not show are not worth any quality.
    const int fps = std::min({kDefaultFps, options_.fps.value_or(kDefaultFps),
                              window_->refreshRate().value_or(kDefaultFps)});
    // The CPU and the GPU work side by side, so the slower one sets the pace.
    if (governor_->observe(std::max(cost.cpu, cost.gpu), 1 / static_cast<float>(fps))) {
        presentation_->renderer()->setOptions(
            {governor_->preset(), window_->size(), governor_->renderScale()});
    }
}

void Program::updateMenus(double seconds) {
    const Mission& mission = session_->world().mission;
    menus_.update({window_ ? window_->size() : options_.size,
                   !mission.relays.empty() || !mission.exits.empty(), session_->isScripted(),
                   session_->savedCheckpoint()},
                  session_->game().state().progress, static_cast<float>(seconds));
}

bool Program::takeOrders() {
    Orders orders = menus_.takeOrders();
    quit_ |= orders.quit;
    if (!orders.sound.empty()) {
        presentation_->audio()->play(orders.sound);
    }
    if (orders.retry) {
        controls_.pressRetry();
    }
    // The title stands over a game that has not begun, unless that would lose a recording.
    if (orders.abandon && !orders.start && options_.record.empty()) {
        orders.start.emplace();
    }
    if (orders.start || orders.retry || orders.abandon) {
        freeCamera_.reset();
        controls_.dropTurn();
    }
    if (orders.start) {
        session_->start(*orders.start);
    }
    return orders.start.has_value();
}

void Program::takeSettings() {
    const Settings before = std::exchange(applied_, menus_.settings());
    if (applied_.fullscreen != before.fullscreen) {
        window_->setFullscreen(applied_.fullscreen != 0);
    }
    if (applied_.quality != before.quality) {
        presentation_->renderer()->setOptions(choosePicture(std::nullopt));
    }
    // Not at every step of a slider.
    if (settingsFile_ && menus_.screen() != Screen::Settings) {
        settingsFile_->save(applied_);
    }
}

void Program::takeControls(double seconds) {
    // Whoever only watches may well be editing the recipe in another window.
    const bool watches = freeCamera_ || options_.camera || session_->isScripted();
    if (controls_.poll(static_cast<float>(seconds), !watches, &*window_)) {
        stirredAt_ = time_;
    }
    if (controls_.togglesFreeCamera()) {
        if (freeCamera_) {
            printAsRecipe(*freeCamera_);
        }
        freeCamera_ = freeCamera_ ? std::nullopt : std::optional(lastView_);
    }
    if (freeCamera_ || session_->isScripted()) {
        const shooter::sim::Input input = controls_.nextInput(session_->game().state());
        if (freeCamera_) {
            flyCamera(input, static_cast<float>(seconds), *freeCamera_);
        }
    }
}

/// A new cache that cannot be shown costs only a warning. The old one may have been overwritten, so
/// its picture is given up only for one that is whole.
void Program::takeNewCache() {
    const render::Options picture = presentation_->renderer()->options();
    std::unique_ptr<Session> next;
    try {
        next = std::make_unique<Session>(options_, *session_);
        if (next->cache().identity() == session_->cache().identity()) {
            watch_.setBroken(false);
            return;
        }
        next->cache().check();
        if (options_.camera) {
            next->world().level.camera(*options_.camera);
        }
        presentation_.emplace(*next, menus_, picture, &*speaker_);
    } catch (const Error& error) {
        watch_.setBroken(true);
        if (std::exchange(reloadFailure_, error.what()) != error.what()) {
            say("keeping the old cache: {}\n", error.what());
        }
        if (!presentation_) {
            presentation_.emplace(*session_, menus_, picture, &*speaker_);
        }
        return;
    }
    watch_.setBroken(false);
    reloadFailure_.clear();
    session_ = std::move(next);
    ++reloads_;
    say("{}: loaded the new bake\n", options_.folder);
}

void Program::fitWindow() {
    render::Renderer& renderer = *presentation_->renderer();
    if (window_->size() != renderer.options().size) {
        render::Options picture = renderer.options();
        picture.size = window_->size();
        renderer.setOptions(picture);
    }
}

render::View Program::view(const shooter::sim::Player& player) const {
    const Level& level = session_->world().level;
    if (freeCamera_) {
        return *freeCamera_;
    }
    if (options_.camera) {
        return viewOf(level.camera(*options_.camera));
    }
    if (menus_.isBeforeGame() && !level.cameras.empty()) {
        return titleView(level, time_);
    }
    return {.position = player.eye(),
            .yaw = player.yaw,
            .pitch = player.pitch,
            .fieldOfView = radians(static_cast<float>(menus_.settings().fieldOfView))};
}

bool Program::hasEnded() const {
    return quit_ || controls_.wantsToQuit() || session_->scriptHasEnded() ||
           frames_ == options_.frames ||
           (options_.seconds && time_ > *options_.seconds - kRoundingSlack);
}

Value Program::describe() const {
    Value line = describeState(session_->game().state());
    line.set("state_hash", session_->stateHash());
    line.set("reloads", reloads_);
    line.set("screen", kScreenNames[static_cast<std::size_t>(menus_.screen())]);
    if (const render::Renderer* renderer = presentation_->renderer()) {
        line.set("preset", qualityName(renderer->options().preset));
        line.set("render_scale", renderer->options().sceneScale());
    }
    if (freeCamera_) {
        line.set("free_camera", freeCamera_->position);
    }
    return line;
}

int Program::finish() {
    const render::Renderer* renderer = presentation_->renderer();
    if (settingsFile_) {
        settingsFile_->save(menus_.settings());
    }
    session_->saveRecording();
    if (speaker_) {
        speaker_->save();
    }
    if (!options_.shot.empty()) {
        writeFile(options_.shot, encodePng(renderer->readPicture()));
    }
    if (options_.json) {
        Value report = describe();
        frameTimes_.add(window_ ? queue_->drain() : std::nullopt);
        frameTimes_.addTo(report, frames_);
        addStatistics(report, renderer ? renderer->statistics() : render::Statistics());
        fmt::print("{}\n", toJson(report));
    }
    return session_->judgeReplay();
}

}  // namespace

int play(const Options& options) {
    return Program(options).run();
}

}  // namespace salt::app
