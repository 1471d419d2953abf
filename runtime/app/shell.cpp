#include "runtime/app/shell.hpp"

#include <chrono>
#include <filesystem>
#include <future>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/core/messages.hpp"
#include "common/image/png.hpp"
#include "runtime/engine/assets/textures.hpp"
#include "runtime/platform/clock.hpp"

namespace salt::app {
namespace {

using platform::now;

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

/// Squared, so that equal steps of a slider sound about equal.
float gainOf(int percent) {
    const float share = static_cast<float>(percent) / 100;
    return share * share;
}

}  // namespace

Shell::Shell(const Options& options)
    : options_(options),
      watch_(options.folder),
      bake_(openWithDisplay()),
      session_(options, *bake_),
      settingsFile_(openSettings(options)),
      menus_(bake_->kind, settingsFile_ ? settingsFile_->settings() : Settings(), situation()) {
    menus_.setNotice(settingsFile_ ? settingsFile_->notice() : "");
    const bool skipsTitle =
        options.headless || options.camera || options.arguments.has(bake_->kind.skipsTitle);
    if (!session_.isScripted(game())) {
        menus_.show(options.screen.value_or(skipsTitle ? Screen::Play : Screen::Title));
    }
    if (!options.trace.empty()) {
        trace_.emplace(options.trace);
    }
    if (!options.headless) {
        beginLoading();
        return;
    }
    display_->open(bake_->kind, menus_.settings());
    if (options.hasSound()) {
        bake_->loadSounds();
        speaker_.emplace(options.audioOut).connect(*bake_->stage);
    }
    if (options.draws) {
        bake_->makePicture(display_->pictureOptions(), display_->workshop());
    }
}

Shell::~Shell() {
    display_->endLoading();
}

/// Side by side, as the driver takes longer to load than the world does.
std::unique_ptr<Bake> Shell::openWithDisplay() {
    if (!std::filesystem::is_directory(options_.folder)) {
        openCache(options_.folder);  // says why, before a driver has anything to say
    }
    auto opening = std::async(std::launch::async, [this] {
        return std::make_unique<Bake>(options_, openCache(options_.folder));
    });
    try {
        display_.emplace(options_);
    } catch (const Error&) {
        // A fault of the cache or the replay is told first.
        const std::unique_ptr<Bake> bake = opening.get();
        const Session checked(options_, *bake);
        throw;
    }
    return opening.get();
}

void Shell::beginLoading() {
    try {
        waitingRoom_.emplace(*bake_);
    } catch (const Error& error) {
        game::failCache(options_.folder, error);
    }
    display_->open(bake_->kind, menus_.settings());
    menus_.update(situation(), 0);
    game().present(momentOf(0, 0, {}));
    waitingRoom_->paint(menus_, display_->pictureOptions().size, 0);
    display_->showStill(waitingRoom_->picture());
    began_ = now();
    // One frame is drawn unseen, since that is when a driver does most of its compiling.
    display_->beginLoading([this, settings = menus_.settings(), root = menus_.root(),
                            screen = menus_.screen(), options = display_->pictureOptions()] {
        bake_->loadSounds();
        bake_->makePicture(options, display_->workshop());
        bake_->picture->show({.settings = settings,
                              .time = step(),
                              .screen = screen,
                              .root = root,
                              .isUnseen = true});
        bake_->picture->draw();
    });
}

/// In place of a frame. No time passes in the game, and `--frames` and `--trace` count none.
bool Shell::awaitLevel() {
    const double before = std::exchange(began_, now());
    const auto seconds = static_cast<float>(began_ - before);
    const bool wasStirred = listen(seconds);
    menus_.update(situation(), seconds);
    if (waitingRoom_->paint(menus_, display_->pictureOptions().size, now()) || wasStirred) {
        display_->showStill(waitingRoom_->picture());
    }
    if (!speaker_) {
        speaker_.emplace(options_.audioOut);
    }
    controls_.watchGamepads();
    if (quits_) {
        display_->hide();
        if (!options_.leavesResults()) {
            return false;
        }
    } else if (!display_->hasLoaded()) {
        return true;
    }
    if (const std::exception_ptr failure = display_->endLoading()) {
        std::rethrow_exception(failure);
    }
    display_->fadeFrom(waitingRoom_->picture());
    waitingRoom_.reset();
    speaker_->connect(*bake_->stage);
    controls_.take();  // what was done blind
    return true;
}

bool Shell::frame() {
    try {
        return waitingRoom_ ? awaitLevel() : playFrame();
    } catch (const assets::LateFault& fault) {
        game::failCache(options_.folder, fault);
    }
}

bool Shell::playFrame() {
    const bool isLive = !options_.headless;
    const double seconds =
        isLive && frames_ > 0 ? std::min(now() - began_, std::max(kLongestFrame, step())) : step();
    if (followsBakes() && watch_.hasChanged()) {
        reload();
    }
    began_ = now();
    ++frames_;
    time_ += seconds;
    if (isLive) {
        listen(static_cast<float>(seconds));
    }
    present(seconds, advance(seconds));
    draw();
    if (isLive) {
        controls_.watchGamepads();
    }
    if (trace_) {
        trace_->write(describe());
    }
    return !hasEnded();
}

void Shell::wait() {
    // Short enough for a bot or a replay to keep its pace, and its sound.
    constexpr int kIdleMilliseconds = 50;
    constexpr int kLoadingMilliseconds = 15;
    if (waitingRoom_) {
        platform::Window::idle(kLoadingMilliseconds);
        return;
    }
    if (idles_) {
        platform::Window::idle(kIdleMilliseconds);
    }
    // A software driver takes every core, so it gives way to the bake of an edit.
    while (followsBakes() && display_->isSoftware() && watch_.isAwaited() &&
           now() < began_ + kLongestFrame) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    if (!options_.headless && (options_.fps || !bake_->kind.blendsTicks)) {
        std::this_thread::sleep_for(std::chrono::duration<double>(began_ + step() - now()));
    }
}

Situation Shell::situation() const {
    return {display_->pictureOptions().size, [this](Screen screen) { return game().page(screen); },
            game().status().ending};
}

/// A replay belongs to one cache.
bool Shell::followsBakes() const {
    return !options_.headless && options_.record.empty() && options_.replay.empty();
}

/// The folder may be overwritten at any moment, so the old bake can never be loaded again. It is
/// given up only when all of the new one has been made.
void Shell::reload() {
    stirredAt_ = time_;
    try {
        Cache cache = openCache(options_.folder);
        if (cache.identity() != bake_->cache.identity() ||
            !audio::soundAlike(cache, bake_->cache)) {
            for (const std::string& path : newFiles(bake_->cache, cache)) {
                cache.read(path);  // fails if it is damaged
            }
            if (!bake_->patch(cache, *speaker_)) {
                remake(std::move(cache));
            }
            ++reloads_;
            say("{}: loaded the new bake\n", options_.folder);
        }
        reloadFailure_.clear();
    } catch (const std::exception& error) {
        if (std::exchange(reloadFailure_, error.what()) != error.what()) {
            say("keeping the old cache: {}\n", error.what());
        }
    }
    watch_.setBroken(!reloadFailure_.empty());
}

/// The programs, and the sounds that have not changed, are still kept.
void Shell::remake(Cache cache) {
    auto next = std::make_unique<Bake>(options_, std::move(cache));
    if (&next->kind != &bake_->kind) {
        fail("{}: is no longer a {}", options_.folder, bake_->kind.plays);
    }
    next->loadSounds(bake_.get());
    next->makePicture(display_->pictureOptions(), display_->workshop());
    next->game->takeOver(game());
    speaker_->connect(*next->stage);
    bake_ = std::move(next);
    ++remakes_;
}

/// Takes in what the player has done, and does what is asked of the program.
bool Shell::listen(float seconds) {
    menus_.update(situation(), 0);
    // Whoever only watches may well be editing the recipe in another window.
    const bool watches = game().status().isFrozen || options_.camera || session_.isScripted(game());
    const Controls::Wishes wishes = controls_.poll(seconds, !watches);
    const Orders orders = menus_.takeOrders();
    stirredAt_ = wishes.stirred ? time_ : stirredAt_;
    quits_ |= wishes.quits || orders.quit;
    waitingOrders_.insert(waitingOrders_.end(), wishes.orders.begin(), wishes.orders.end());
    if (orders.forGame) {
        waitingOrders_.push_back(*orders.forGame);
        controls_.dropTurn();
    }
    if (wishes.switchesFullscreen) {
        const bool fullscreen = !display_->isFullscreen();
        display_->setFullscreen(fullscreen);
        menus_.setFullscreen(fullscreen);
    }
    hasNewOptions_ |= display_->follow(menus_.settings());
    if (!waitingRoom_) {
        bake_->stage->play(orders.sound);
        for (const int order : std::exchange(waitingOrders_, {})) {
            obey(order);
        }
        if (std::exchange(hasNewOptions_, false)) {
            bake_->picture->setOptions(display_->pictureOptions());
        }
    }
    // Not at every step of a slider.
    if (settingsFile_ && menus_.screen() != Screen::Settings) {
        settingsFile_->save(menus_.settings());
    }
    return wishes.stirred;
}

void Shell::obey(int order) {
    if (const std::optional<Value> from = game().obey(order)) {
        session_.start(game(), *from);
        restarted_ = true;
    }
}

double Shell::advance(double seconds) {
    const game::Status status = game().status();
    const bool isHeld = status.isOver ? menus_.isPaused() || menus_.root() == Screen::Title
                                      : menus_.screen() != Screen::Play;
    const double played =
        std::exchange(restarted_, false) || status.isFrozen || isHeld ? 0 : seconds;
    session_.advance(game(), played, [this] { return controls_.take(); });
    // A script plays to its end before --screen is shown.
    if (options_.screen && session_.isScripted(game()) && hasEnded()) {
        menus_.show(*options_.screen);
    }
    menus_.update(situation(), static_cast<float>(seconds));
    return played;
}

game::Moment Shell::momentOf(double seconds, double played, const game::Input& pending) const {
    return {.settings = menus_.settings(),
            .time = time_,
            .seconds = static_cast<float>(seconds),
            .played = static_cast<float>(played),
            .share = session_.share(),
            .pending = pending,
            .usesGamepad = menus_.usesGamepad(),
            .screen = menus_.screen(),
            .root = menus_.root()};
}

void Shell::present(double seconds, double played) {
    const Settings& settings = menus_.settings();
    // What no tick will take must not pile up.
    const bool isSpare = session_.isScripted(game()) || game().status().isFrozen;
    const game::Moment moment = momentOf(seconds, played,
                                         options_.headless ? game::Input()
                                         : isSpare         ? controls_.take()
                                                           : controls_.pending());
    if (speaker_) {
        bake_->stage->scene().paused = menus_.isPaused();
        bake_->stage->scene().volumes = {gainOf(settings.masterVolume),
                                         gainOf(settings.effectsVolume),
                                         gainOf(settings.musicVolume)};
    }
    game().present(moment);
    if (speaker_) {
        bake_->stage->endFrame();
        speaker_->catchUp(time_);
    }
    if (bake_->picture) {
        drawMenus(bake_->picture->show(moment), menus_, game());
    }
}

void Shell::draw() {
    // The report needs the first frame, and a screenshot the last.
    const bool isLast = hasEnded();
    if (options_.headless) {
        const bool isDue = time_ >= options_.drawFrom || isLast;
        display_->drawHeadless(isDue ? bake_->picture.get() : nullptr, began_);
        return;
    }
    stirredAt_ = display_->isFadingIn() ? time_ : stirredAt_;
    const bool isStill = menus_.isPaused() && time_ > stirredAt_ + kSettlingTime;
    idles_ = (isStill || !display_->isVisible()) && frames_ > 1 && !isLast;
    if (!idles_) {
        display_->drawInWindow(*bake_->picture, began_, !menus_.isPaused() && !isLast);
    }
}

bool Shell::hasEnded() const {
    return quits_ || session_.hasEnded(game()) || frames_ == options_.frames ||
           (options_.seconds && time_ > *options_.seconds - kRoundingSlack);
}

Value Shell::describe() const {
    Value line = game().describe();
    line.set("ticks", session_.ticks());
    line.set("state_hash", session_.stateHash(game()));
    line.set("reloads", reloads_);
    line.set("full_reloads", remakes_);
    line.set("screen", game::kScreenNames[static_cast<std::size_t>(menus_.screen())]);
    if (bake_->picture && bake_->kind.uses(&Settings::quality)) {
        line.set("preset", qualityName(display_->pictureOptions().preset));
        line.set("render_scale", display_->pictureOptions().sceneScale());
    }
    return line;
}

int Shell::finish() {
    if (settingsFile_) {
        settingsFile_->save(menus_.settings());
    }
    session_.saveRecording(*bake_);
    if (speaker_) {
        speaker_->save();
    }
    if (!options_.shot.empty()) {
        writeFile(options_.shot, encodePng(bake_->picture->read()));
    }
    if (options_.json) {
        Value report = describe();
        display_->finish().addTo(report, frames_);
        addStatistics(report, bake_->picture ? bake_->picture->statistics() : render::Statistics());
        if (options_.draws) {
            report.set("driver", device::capabilities().name);
        }
        fmt::print("{}\n", toJson(report));
    }
    return session_.judgeReplay(*bake_);
}

}  // namespace salt::app
