#include "runtime/shooter/view/game.hpp"

#include "common/cache/cache.hpp"
#include "common/cache/poster.hpp"
#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/messages.hpp"
#include "runtime/shooter/sim/bot.hpp"
#include "runtime/shooter/sim/checkpoint.hpp"
#include "runtime/shooter/sim/steering.hpp"
#include "runtime/shooter/sim/wiring.hpp"
#include "runtime/shooter/sim/world_hash.hpp"
#include "runtime/shooter/view/cameras.hpp"
#include "runtime/shooter/view/controls.hpp"
#include "runtime/shooter/view/pages.hpp"
#include "runtime/shooter/view/picture.hpp"
#include "runtime/shooter/view/saves.hpp"
#include "runtime/shooter/view/sound/audio.hpp"

namespace salt::shooter::view {
namespace {

using namespace sim;
using game::Screen;
using game::Settings;

static_assert(kTicksPerSecond == game::kTicksPerSecond);

constexpr float kEndingTime = 1.2F;  // seconds from the game's end to its screen
/// The sight magnifies, so the mouse turns less to move the picture as far.
constexpr float kAimedTurn = 0.7F;
constexpr std::size_t kUsualMostEvents = 512;

Input fromShell(const game::Input& input) {
    return {input.move, input.turn, Buttons(input.buttons)};
}

game::Input toShell(const Input& input) {
    return {input.move, input.turn, input.buttons.bits()};
}

std::string hashOf(const Cache& cache, std::string_view path) {
    return cache.has(path) ? sha256(cache.read(path)) : "";
}

class Shooter : public game::Game {
  public:
    Shooter(const game::Launch& launch, const Cache& cache, Difficulty difficulty)
        : launch_(launch),
          cache_(cache),
          world_(loadWorld(cache)),
          missionHash_(hashOf(cache, kMissionPath)),
          navigationHash_(hashOf(cache, kNavigationPath)),
          triggersHash_(hashOf(cache, kTriggersPath)),
          difficulty_(difficulty) {
        events_.reserve(kUsualMostEvents);
        shown_.events.reserve(kUsualMostEvents);
        if (launch.autoplay) {
            bot_.emplace(world_);
        }
        if (!launch.headless && !isScripted()) {
            saves_ = Saves(world_, missionHash_);
        }
    }

    const Level& level() const { return world_.level; }

    Value opening() const override;
    void start(const Value& from) override;
    void takeOver(const Game& old) override;
    game::Input personsInput(const game::Input& controls) override;
    game::Input botsInput() override { return toShell(bot_->nextInput(state_)); }
    void tick(const game::Input& input) override;
    std::optional<Value> obey(int order) override;
    void present(const game::Moment& moment) override;
    game::Status status() const override;
    game::Page page(Screen screen) const override {
        const bool hasMission = !world_.mission.relays.empty() || !world_.mission.exits.empty();
        return pageOf(screen, {hasMission, saves_.saved().has_value(), isScripted(), difficulty_});
    }
    float paintPage(text::Painter& painter, Screen screen) const override {
        return view::paintPage(painter, screen, world_.mission, shown_.state);
    }
    game::PosterCut poster(ivec2 /*size*/) const override { return {kLevelPosterPath}; }
    replay::Origin origin() const override {
        return {.game = replay::kShooter, .world = worldHash(world_)};
    }
    std::string stateHash(bool asInFormat1) const override { return hashText(state_, asInFormat1); }
    Value describe() const override;
    void connect(audio::Stage& stage) override {
        stage_ = &stage;
        audio_.emplace(stage, cache_, world_);
    }
    std::unique_ptr<game::Picture> makePicture(const render::Options& options,
                                               device::Workshop& workshop) const override {
        return std::make_unique<Picture>(cache_, world_, shown_, options, stage_, &workshop);
    }

  private:
    bool isScripted() const { return launch_.autoplay || !launch_.replay.empty(); }
    bool mayShowColliders() const {
        return freeCamera_ || launch_.camera || launch_.arguments.has("colliders");
    }
    float turnScale() const { return glm::mix(1.0F, kAimedTurn, state_.rifle.aim); }
    render::View viewAt(const game::Moment& moment) const;

    const game::Launch& launch_;
    const Cache& cache_;
    audio::Stage* stage_ = nullptr;
    World world_;
    std::string missionHash_;
    std::string navigationHash_;
    std::string triggersHash_;
    Difficulty difficulty_;  ///< the last that was chosen
    Saves saves_;
    std::optional<Bot> bot_;
    std::optional<sound::Audio> audio_;

    State previous_;
    State state_;
    Events events_;  ///< since the last frame
    Shown shown_;
    bool hasBegun_ = false;
    bool retries_ = false;  ///< in the next tick
    /// While there is one, the game stands still.
    std::optional<render::View> freeCamera_;
    bool showsColliders_ = launch_.arguments.has("colliders");
};

Value Shooter::opening() const {
    const bool continues = launch_.arguments.has("continue");
    if (continues && !saves_.saved()) {
        say("{}: starting from the beginning, as no checkpoint is saved for this world; one "
            "does not carry over to another layout or other rules\n",
            cache_.folder());
    }
    return toValue(continues && saves_.saved() ? *saves_.saved() : Checkpoint{difficulty_});
}

void Shooter::start(const Value& from) {
    const Checkpoint checkpoint = readCheckpoint(from);
    if (!belongsTo(checkpoint, world_.mission)) {
        from.fail("starts from a relay that the mission does not have");
    }
    previous_ = state_ = startGame(world_, checkpoint);
    if (std::exchange(hasBegun_, true)) {
        events_.push_back({EventType::Retry});
    }
}

void Shooter::takeOver(const Game& old) {
    const auto& before = dynamic_cast<const Shooter&>(old);
    const bool sameMission = missionHash_ == before.missionHash_ &&
                             navigationHash_ == before.navigationHash_ &&
                             triggersHash_ == before.triggersHash_;
    previous_ = state_ = carryOver(world_, before.state_, sameMission);
    hasBegun_ = true;
    difficulty_ = before.difficulty_;
    freeCamera_ = before.freeCamera_;
    showsColliders_ = before.showsColliders_;
    shown_.view = before.shown_.view;
    // The game has moved to the edited world, so it must be there to continue too.
    if (before.saves_.saved() && !saves_.saved() && state_.checkpoint.relaysCut.count() > 0) {
        saves_.keep(state_.checkpoint);
    }
}

game::Input Shooter::personsInput(const game::Input& controls) {
    Input input = fromShell(controls);
    input.turn *= turnScale();
    input.buttons.set(Button::Retry, std::exchange(retries_, false));
    return toShell(input);
}

void Shooter::tick(const game::Input& input) {
    const std::size_t earlier = events_.size();
    previous_ = state_;
    step(world_, fromShell(input), state_, events_);
    for (const Event& event : std::span(events_).subspan(earlier)) {
        if (event.type == EventType::Won) {
            saves_.keep(std::nullopt);
        } else if (event.type == EventType::Checkpoint) {
            saves_.keep(state_.checkpoint);
        }
    }
}

std::optional<Value> Shooter::obey(int order) {
    if (order == kColliders) {
        showsColliders_ = showsColliders_ != mayShowColliders();
        return std::nullopt;
    }
    if (order == kFreeCamera) {
        if (freeCamera_) {
            printAsRecipe(*freeCamera_);
        }
        freeCamera_ = freeCamera_ ? std::nullopt : std::optional(shown_.view);
        return std::nullopt;
    }
    freeCamera_.reset();
    retries_ = order == kRetry;
    difficulty_ = order <= kHard ? static_cast<Difficulty>(order) : difficulty_;
    // The title stands over a game that has not begun, unless that would lose a recording.
    if (order == kRetry || (order == kAbandon && !launch_.record.empty())) {
        return std::nullopt;
    }
    return toValue(order == kContinue && saves_.saved() ? *saves_.saved()
                                                        : Checkpoint{difficulty_});
}

render::View Shooter::viewAt(const game::Moment& moment) const {
    if (freeCamera_) {
        return *freeCamera_;
    }
    if (launch_.camera) {
        return viewOf(level().camera(*launch_.camera));
    }
    if (moment.root == Screen::Title && !level().cameras.empty()) {
        return titleView(level(), moment.time);
    }
    const Player& player = shown_.state.player;
    return {.position = player.eye(),
            .yaw = player.yaw,
            .pitch = player.pitch,
            .fieldOfView = radians(static_cast<float>(moment.settings.fieldOfView))};
}

void Shooter::present(const game::Moment& moment) {
    shown_.state = interpolate(previous_, state_, moment.share);
    shown_.events.swap(events_);
    events_.clear();
    // The position lags by up to a tick, to be smooth. A person's own turning must not lag at all.
    if (freeCamera_) {
        flyCamera(fromShell(moment.pending), moment.seconds, *freeCamera_);
    } else if (Player& player = shown_.state.player;
               !isScripted() && !status().isOver && player.adrift == 0) {
        const vec2 turn = moment.pending.turn * turnScale();
        player.yaw = wrapAngle(state_.player.yaw + turn.x);
        player.pitch = std::clamp(state_.player.pitch + turn.y, -kMaxPitch, kMaxPitch);
    }
    shown_.view = viewAt(moment);
    shown_.firstPerson = !freeCamera_ && !launch_.camera && moment.root != Screen::Title;
    shown_.freeCamera = freeCamera_.has_value();
    shown_.colliders = showsColliders_ && mayShowColliders();
    if (audio_) {
        audio_->update(shown_.state, shown_.events, {shown_.view.position, shown_.view.yaw},
                       moment.time);
    }
}

game::Status Shooter::status() const {
    const Progress& progress = state_.progress;
    game::Status status{.isOver = progress.outcome != Outcome::Playing,
                        .isFrozen = freeCamera_.has_value(),
                        .botIsDone = bot_ && launch_.headless && bot_->hasEnded(state_)};
    // The bot tries again by itself.
    const bool hasWon = progress.outcome == Outcome::Won;
    if (status.isOver && progress.sinceEnd > kEndingTime && (hasWon || !isScripted())) {
        status.ending = hasWon ? Screen::Debrief : Screen::Death;
    }
    return status;
}

Value Shooter::describe() const {
    constexpr std::array kOutcomes = {"playing", "won", "dead"};
    Value fields = Value::table({
        {"outcome", kOutcomes[static_cast<std::size_t>(state_.progress.outcome)]},
        {"relays_cut", state_.progress.relaysCut.count()},
        {"kills", state_.score.kills},
        {"deaths", state_.score.deaths},
        {"shots", state_.score.shots},
        {"hits", state_.score.hits},
        {"health", state_.player.health},
        {"position", state_.player.position},
        {"yaw", state_.player.yaw / radians(1)},
        {"pitch", state_.player.pitch / radians(1)},
    });
    if (world_.wiring) {
        Value& doors = fields.set("doors", Value::table());
        for (std::size_t door = 0; door < world_.wiring->doors().size(); ++door) {
            doors.set(world_.wiring->doors()[door].motion.node, state_.works.doors[door].share);
        }
        Value& fired = fields.set("triggers_fired", Value::list());
        for (std::size_t trigger = 0; trigger < world_.wiring->triggers().size(); ++trigger) {
            if (state_.works.fired[trigger]) {
                fired.push(world_.wiring->triggers()[trigger].name);
            }
        }
    }
    if (freeCamera_) {
        fields.set("free_camera", freeCamera_->position);
        fields.set("shows_colliders", showsColliders_);
    }
    return fields;
}

std::unique_ptr<game::Game> open(const game::Launch& launch, const Cache& cache) {
    const Arguments& given = launch.arguments;
    const auto difficulty = static_cast<Difficulty>(game::parseChoice(
        "difficulty", given.text("difficulty").value_or("normal"), difficultyNames()));
    if (given.has("difficulty") && !launch.replay.empty()) {
        fail("--replay brings its own difficulty; drop --difficulty");
    }
    if (given.has("continue") && (launch.headless || launch.autoplay || !launch.replay.empty())) {
        fail("--continue is for a person in a window; other runs use no saved checkpoint");
    }
    if (!cache.has(kLevelPath)) {
        fail("{}: has no level to play; bake all of a recipe that has a [level]", cache.folder());
    }
    std::unique_ptr<Shooter> shooter;
    try {
        shooter = std::make_unique<Shooter>(launch, cache, difficulty);
    } catch (const Error& error) {
        game::failCache(cache.folder(), error);
    }
    if (launch.camera) {
        shooter->level().camera(*launch.camera);  // fails if there is none
    }
    return shooter;
}

}  // namespace

game::Kind kind() {
    return {
        .plays = "first-person level",
        .flags = {{"difficulty", "NAME", "Of a level: easy, normal (default) or hard"},
                  {"colliders", "", "Draw the colliders and the reachable ground; F2 hides them"},
                  {"continue", "", "Start from the checkpoint saved for this level, if any"}},
        .controls = {kControls.begin(), kControls.end()},
        .settings = {&Settings::quality, &Settings::fullscreen, &Settings::fieldOfView,
                     &Settings::motionBlur, &Settings::cameraShake, &Settings::lightningFlashes,
                     &Settings::mouseSensitivity, &Settings::stickSensitivity,
                     &Settings::invertLook, &Settings::masterVolume, &Settings::effectsVolume,
                     &Settings::musicVolume},
        .fixtures = sound::kFixtures,
        .blendsTicks = true,
        .skipsTitle = "continue",
        .claim =
            [](const game::Launch&, const Cache& cache) {
                return cache.has(kLevelPath) ? game::Claim::Holds : game::Claim::None;
            },
        .open = open};
}

}  // namespace salt::shooter::view
