#include "runtime/app/play_scene.hpp"

#include <SDL.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "common/cache/cache.hpp"
#include "common/core/files.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"
#include "common/image/png.hpp"
#include "runtime/app/report.hpp"
#include "runtime/app/session.hpp"
#include "runtime/engine/device/context.hpp"
#include "runtime/engine/device/frame_queue.hpp"
#include "runtime/engine/replay/replay.hpp"
#include "runtime/platform/clock.hpp"
#include "runtime/platform/window.hpp"
#include "runtime/stealth/sim/world_hash.hpp"
#include "runtime/stealth/view/hud.hpp"

namespace salt::app {
namespace {

using namespace sprites;
using namespace stealth::sim;
using namespace stealth::view;

using platform::now;

constexpr double kLongestFrame = 0.25;  // seconds; after that the game slows down
constexpr double kRoundingSlack = 1e-6;
constexpr std::array kAllMethods = {Method::Raycast, Method::Packed, Method::ShadowMap};

constexpr std::array<std::pair<SDL_Scancode, Keys>, 10> kBindings = {{
    {SDL_SCANCODE_A, kWest},
    {SDL_SCANCODE_LEFT, kWest},
    {SDL_SCANCODE_D, kEast},
    {SDL_SCANCODE_RIGHT, kEast},
    {SDL_SCANCODE_W, kNorth},
    {SDL_SCANCODE_UP, kNorth},
    {SDL_SCANCODE_S, kSouth},
    {SDL_SCANCODE_DOWN, kSouth},
    {SDL_SCANCODE_SPACE, kAgain},
    {SDL_SCANCODE_RETURN, kAgain},
}};

std::vector<std::string> scenesOf(const Cache& cache) {
    std::vector<std::string> names;
    for (const AssetEntry& asset : cache.manifest().assets) {
        if (asset.id.starts_with("scene/")) {
            names.push_back(split(asset.id, '/').back());
        }
    }
    return names;
}

std::string chooseScene(const Cache& cache, const Options& options) {
    const std::vector<std::string> names = scenesOf(cache);
    std::string name = options.scene ? *options.scene : names.at(0);
    if (std::ranges::count(names, name) == 0) {
        fail("{}: there is no scene '{}'{}", options.folder, name, suggest(name, names));
    }
    return name;
}

Shadows chooseShadows(const Options& options) {
    Shadows shadows{.half = options.halfShadows || options.preset == Quality::Low};
    if (options.shadows) {
        const std::vector<std::string> names(kMethodNames.begin(), kMethodNames.end());
        const auto found = std::ranges::find(names, lowerCase(*options.shadows));
        if (found == names.end()) {
            fail("unknown shadow method '{}'{}", *options.shadows,
                 suggest(*options.shadows, names));
        }
        shadows.method = static_cast<Method>(found - names.begin());
    }
    return shadows;
}

void checkOptions(const Options& options, const Scene& scene) {
    for (const auto& [flag, given] : {std::pair("--audio-out", !options.audioOut.empty()),
                                      {"--render-scale", options.renderScale.has_value()},
                                      {"--difficulty", options.difficulty != Difficulty::Normal},
                                      {"--continue", options.continues}}) {
        if (given) {
            fail("{} is for first-person levels, and {} is a sprite scene", flag, options.folder);
        }
    }
    if (const Value& cameras = scene.settings["camera"];
        options.camera && !cameras.has(*options.camera)) {
        fail("the scene has no camera '{}'{}", *options.camera,
             suggest(*options.camera, cameras.keys()));
    }
    if (options.autoplay && scene.playerFrames.empty()) {
        fail("--autoplay needs a scene with a player");
    }
}

std::string hashOf(const State& state) {
    const Value fields =
        Value::list({state.tick, state.position.x, state.position.y, state.facesWest, state.walked,
                     state.alarm, static_cast<int>(state.outcome), state.sinceEnd});
    return fmt::format("{:016x}", checksum(asBytes(toJson(fields))));
}

replay::Input inputOf(Keys keys) {
    const auto held = [&](Keys key) { return (keys & key) != 0 ? 1 : 0; };
    return {.move = vec2(held(kEast) - held(kWest), held(kNorth) - held(kSouth)),
            .buttons = static_cast<std::uint16_t>(held(kAgain))};
}

Keys keysOf(const replay::Input& input) {
    const auto key = [](bool held, Keys meaning) { return held ? meaning : 0; };
    return static_cast<Keys>(key(input.move.x < 0, kWest) | key(input.move.x > 0, kEast) |
                             key(input.move.y > 0, kNorth) | key(input.move.y < 0, kSouth) |
                             key((input.buttons & 1) != 0, kAgain));
}

class Program {
  public:
    explicit Program(const Options& options);

    int run();

  private:
    ReadFile reader() const {
        return [this](const std::string& path) { return cache_.read(path); };
    }
    ivec2 size() const { return window_ ? window_->size() : options_.size; }
    int zoom() const {
        return std::max((size().y + scene_.look.viewHeight / 2) / scene_.look.viewHeight, 1);
    }
    replay::Origin origin() const {
        return {replay::kStealth, name_, worldHash(scene_), cache_.identity()};
    }
    void loadReplay();
    void saveRecording() const;
    bool isRecordingFull() const {
        return !options_.record.empty() && played_.size() >= replay::kMostTicks;
    }
    void takeKeys();
    void advance(double seconds);
    bool scriptHasEnded() const { return script_ && played_.size() >= script_->size(); }
    bool hasEnded() const;
    Area view() const;
    void draw();
    Value describe() const;
    int finish();

    const Options& options_;
    Cache cache_;
    std::string name_;
    Scene scene_;
    Stealth stealth_;
    State state_;
    Shadows shadows_;
    std::optional<platform::Window> window_;
    std::optional<device::FrameQueue> queue_;
    std::optional<device::HeadlessContext> context_;
    std::optional<Renderer> renderer_;

    std::optional<std::vector<Keys>> script_;
    std::optional<replay::Replay> replay_;
    std::vector<Keys> played_;
    Keys held_ = 0;
    Keys tapped_ = 0;
    bool quits_ = false;
    FrameTimes frameTimes_;
    int frames_ = 0;
    double time_ = 0;
};

Program::Program(const Options& options)
    : options_(options),
      cache_(options.folder),
      name_(chooseScene(cache_, options)),
      scene_(readScene(reader(), name_)),
      stealth_(scene_),
      state_(stealth_.start()),
      shadows_(chooseShadows(options)) {
    checkOptions(options, scene_);
    if (!options.replay.empty()) {
        loadReplay();
    } else if (options.autoplay) {
        script_ = stealth_.findWay();
        if (script_->empty()) {
            fail("--autoplay: the bot finds no way to the goal unseen");
        }
    }
    if (!options.headless) {
        window_.emplace(options.size);
        queue_.emplace();
        renderer_.emplace(scene_, reader(), kAllMethods);
    } else if (options.draws) {
        context_.emplace();
        renderer_.emplace(scene_, reader(), std::span(&shadows_.method, 1));
    }
}

void Program::loadReplay() {
    replay_ = replay::load(options_.replay, origin());
    script_.emplace(replay_->inputs.size());
    std::ranges::transform(replay_->inputs, script_->begin(), keysOf);
}

void Program::saveRecording() const {
    replay::Replay recording{.origin = origin(), .lastHash = hashOf(state_)};
    std::ranges::transform(played_, std::back_inserter(recording.inputs), inputOf);
    writeFile(options_.record, asBytes(replay::write(recording)));
}

void Program::takeKeys() {
    SDL_Event event;
    while (SDL_PollEvent(&event) != 0) {
        if (window_->takes(event)) {
            continue;
        }
        const bool isPress = event.type == SDL_KEYDOWN && event.key.repeat == 0;
        const SDL_Scancode pressed = isPress ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
        quits_ |= event.type == SDL_QUIT || pressed == SDL_SCANCODE_ESCAPE;
        shadows_.half ^= pressed == SDL_SCANCODE_H;
        if (pressed == SDL_SCANCODE_TAB) {
            const auto next = static_cast<std::size_t>(shadows_.method) + 1;
            shadows_.method = kAllMethods[next % kAllMethods.size()];
        }
        for (const auto& [key, meaning] : kBindings) {
            tapped_ |= key == pressed ? meaning : Keys{0};
        }
    }
    held_ = 0;
    for (const auto& [key, meaning] : kBindings) {
        held_ |= window_->isHeld(key) ? meaning : Keys{0};
    }
}

void Program::advance(double seconds) {
    ++frames_;
    time_ += seconds;
    const auto due = static_cast<std::size_t>(time_ * kTicksASecond + kRoundingSlack);
    // In a window, the keyboard takes over from the bot when it has won.
    const bool stopsWithScript = options_.headless || !options_.replay.empty();
    while (played_.size() < due && !isRecordingFull() && !(stopsWithScript && scriptHasEnded())) {
        const auto own = static_cast<Keys>(held_ | std::exchange(tapped_, Keys{0}));
        const Keys keys = script_ && !scriptHasEnded() ? (*script_)[played_.size()] : own;
        state_ = stealth_.advance(state_, keys);
        played_.push_back(keys);
    }
}

bool Program::hasEnded() const {
    return quits_ || frames_ == options_.frames || isRecordingFull() ||
           (scriptHasEnded() && (options_.headless || !options_.replay.empty())) ||
           (options_.seconds && time_ > *options_.seconds - kRoundingSlack);
}

/// It stops at the scene's edges, and centres a scene that is smaller than itself.
Area Program::view() const {
    const ivec2 pixels = (size() + zoom() - 1) / zoom();
    const ivec2 centre =
        options_.camera ? ivec2(scene_.settings["camera"][*options_.camera].vec2()) : state_.at();
    const ivec2 spare = scene_.size() - pixels;
    const ivec2 low =
        glm::clamp(centre - pixels / 2, glm::min(spare / 2, 0), glm::max(spare, spare / 2));
    return {low, low + pixels};
}

void Program::draw() {
    const std::string status =
        window_ ? fmt::format("WASD: walk   Tab: {}   H: {} resolution",
                              kMethodNames[static_cast<std::size_t>(shadows_.method)],
                              shadows_.half ? "half" : "full")
                : "";
    const Cast cast = stealth_.cast(state_);
    const Image<Rgba8> hud =
        options_.camera ? Image<Rgba8>() : drawHud(scene_, state_, cast, view(), status);
    const float seconds = static_cast<float>(state_.tick + state_.sinceEnd) / kTicksASecond;
    renderer_->draw(cast, view(), shadows_, seconds, hud);
}

int Program::run() {
    std::optional<Trace> trace;
    if (!options_.trace.empty()) {
        trace.emplace(options_.trace);
    }
    const double step = 1.0 / options_.fps.value_or(kDefaultFps);
    double seconds = step;
    do {
        const double began = now();
        if (window_) {
            takeKeys();
        }
        advance(seconds);
        if (!window_) {
            if (renderer_ && (time_ >= options_.drawFrom || hasEnded())) {
                draw();
                device::finish();
            }
            frameTimes_.finishFrame(began);
        } else if (window_->isVisible() || frames_ == 1 || hasEnded()) {
            frameTimes_.add(queue_->show(
                began, [this] { draw(); },
                [this] {
                    renderer_->present(size(), zoom());
                    window_->swap();
                }));
        } else {
            platform::Window::idle();
        }
        if (window_) {
            std::this_thread::sleep_for(std::chrono::duration<double>(began + step - now()));
            seconds = std::min(now() - began, std::max(kLongestFrame, step));
        }
        if (trace) {
            trace->write(describe());
        }
    } while (!hasEnded());
    return finish();
}

Value Program::describe() const {
    constexpr std::array kOutcomes = {"playing", "won", "dead"};
    return Value::table({{"ticks", played_.size()},
                         {"state_hash", hashOf(state_)},
                         {"outcome", kOutcomes[static_cast<std::size_t>(state_.outcome)]},
                         {"relays_cut", 0},
                         {"kills", 0},
                         {"position", vec2(state_.at())},
                         {"alarm", state_.alarm},
                         {"shadows", kMethodNames[static_cast<std::size_t>(shadows_.method)]},
                         {"half_shadows", shadows_.half}});
}

int Program::finish() {
    if (!options_.record.empty()) {
        saveRecording();
    }
    if (!options_.shot.empty()) {
        writeFile(options_.shot, encodePng(renderer_->readWindow(size(), zoom())));
    }
    if (options_.json) {
        Value report = describe();
        frameTimes_.add(window_ ? queue_->drain() : std::nullopt);
        frameTimes_.addTo(report, frames_);
        addStatistics(report, renderer_ ? renderer_->statistics() : render::Statistics());
        fmt::print("{}\n", toJson(report));
    }
    return replay_ && scriptHasEnded()
               ? replay::judge(*replay_, options_.replay, origin(), hashOf(state_))
               : 0;
}

}  // namespace

bool isSceneToPlay(const Options& options) {
    const Cache cache = openCache(options.folder);
    if (options.scene || (cache.manifest().find("level") == nullptr && !scenesOf(cache).empty())) {
        return true;
    }
    if (options.shadows || options.halfShadows) {
        fail("--shadows and --half-shadows are for sprite scenes, such as the graveyard");
    }
    return false;
}

int playScene(const Options& options) {
    return Program(options).run();
}

}  // namespace salt::app
