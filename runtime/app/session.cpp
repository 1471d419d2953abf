#include "runtime/app/session.hpp"

#include <filesystem>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"
#include "common/core/messages.hpp"
#include "runtime/shooter/sim/checkpoint.hpp"
#include "runtime/shooter/sim/world_hash.hpp"

namespace salt::app {
namespace {

constexpr int kCheckpointFormat = 1;
static_assert(replay::kMostTicks == std::size_t{24} * 3600 * shooter::sim::kTicksPerSecond);

shooter::sim::World openWorld(const Cache& cache) {
    if (!cache.has(kLevelPath)) {
        fail("{}: has no level to play; bake all of a recipe that has a [level]", cache.folder());
    }
    try {
        return shooter::sim::loadWorld(cache);
    } catch (const Error& error) {
        failCache(cache.folder(), error);
    }
}

std::string hashOf(const Cache& cache, std::string_view path) {
    return cache.has(path) ? sha256(cache.read(path)) : "";
}

/// Version 0.1.0 named a checkpoint for the bytes of mission.json, which two levels can share. The
/// first world to find such a file takes it over. Returns the file to read.
std::string adoptCheckpoint(const Cache& cache, const std::filesystem::path& file) {
    constexpr std::size_t kDigits = 12;
    const std::filesystem::path old =
        file.parent_path() / (hashOf(cache, kMissionPath).substr(0, kDigits) + ".json");
    if (std::filesystem::exists(file) || !std::filesystem::exists(old)) {
        return file;
    }
    std::error_code readOnly;
    std::filesystem::rename(old, file, readOnly);
    return readOnly ? old : file;
}

}  // namespace

Cache openCache(const std::string& folder) {
    try {
        return Cache(folder);
    } catch (const Error& error) {
        failCache(folder, error);
    }
}

void failCache(const std::string& folder, const std::exception& error) {
    // out/NAME is where the recipe NAME is baked by default.
    const bool named = folder.starts_with("out/") && folder.size() > 4;
    fail("{}\nTo bake this cache, run: saltbake build {} -o {}", error.what(),
         named ? folder.substr(4, folder.find('/', 4) - 4) : "RECIPE", folder);
}

Session::Session(const Options& options, Cache cache)
    : options_(options), cache_(std::move(cache)), world_(openWorld(cache_)) {
    shooter::sim::Checkpoint from{.difficulty = options.difficulty};
    if (!options.replay.empty()) {
        from = loadReplay();
    } else if (!options.headless && !options.autoplay) {
        loadCheckpoint();
        from = options.continues ? saved_.value_or(from) : from;
    }
    start(from);
}

Session::Session(const Options& options) : Session(options, openCache(options.folder)) {
    if (options.continues && !saved_) {
        say("{}: starting from the beginning, as no checkpoint is saved for this world; one "
            "does not carry over to another layout or other rules\n",
            options.folder);
    }
}

Session::Session(const Options& options, const Session& old)
    : Session(options, openCache(options.folder)) {
    const bool sameMission = hashOf(cache_, kMissionPath) == hashOf(old.cache_, kMissionPath) &&
                             hashOf(cache_, kNavigationPath) == hashOf(old.cache_, kNavigationPath);
    game_.emplace(world_, shooter::sim::carryOver(world_, old.game().state(), sameMission));
    // The game has moved to the edited world, so it must be there to continue too.
    const shooter::sim::Checkpoint& carried = game_->state().checkpoint;
    if (old.saved_ && !saved_ && !checkpointFile_.empty() && carried.relaysCut.count() > 0) {
        saved_ = carried;
        keepCheckpoint();
    }
}

replay::Origin Session::origin() const {
    return {.game = replay::kShooter,
            .world = shooter::sim::worldHash(world_),
            .cache = cache_.identity()};
}

shooter::sim::Checkpoint Session::loadReplay() {
    replay_ = replay::load(options_.replay, origin());
    const shooter::sim::Checkpoint from = shooter::sim::readCheckpoint(replay_->start);
    if (!shooter::sim::belongsTo(from, world_.mission)) {
        replay_->start.fail("starts from a relay that the mission does not have");
    }
    return from;
}

void Session::loadCheckpoint() {
    if (world_.mission.relays.empty()) {
        return;
    }
    try {
        checkpointFile_ =
            fmt::format("{}/checkpoints/{}.json", xdgFolder("XDG_DATA_HOME", ".local/share"),
                        shooter::sim::worldHash(world_));
        const std::string file = adoptCheckpoint(cache_, checkpointFile_);
        if (!std::filesystem::exists(file)) {
            return;
        }
        const Value document = parseJson(asText(readFile(file)), file);
        checkFormat(document, kCheckpointFormat);
        const shooter::sim::Checkpoint checkpoint = shooter::sim::readCheckpoint(document);
        if (!shooter::sim::belongsTo(checkpoint, world_.mission)) {
            document.fail("names a relay that the mission does not have");
        }
        saved_ = checkpoint;
    } catch (const std::exception& error) {
        say("ignoring the saved checkpoint: {}\n", error.what());
    }
}

/// A disk that cannot be written is no reason to stop a game.
void Session::keepCheckpoint() {
    try {
        if (!saved_) {
            std::filesystem::remove(checkpointFile_);
            return;
        }
        Value document = shooter::sim::toValue(*saved_);
        document.set("format", kCheckpointFormat);
        std::filesystem::create_directories(std::filesystem::path(checkpointFile_).parent_path());
        writeFile(checkpointFile_, asBytes(toIndentedJson(document)));
    } catch (const std::exception& error) {
        say("the checkpoint is not saved: {}\n", error.what());
    }
}

void Session::start(const shooter::sim::Checkpoint& from) {
    game_.emplace(world_, shooter::sim::startGame(world_, from));
    recording_ = {.start = shooter::sim::toValue(from)};
    if (options_.autoplay) {
        bot_.emplace(world_);
    }
}

shooter::sim::Input Session::nextInput(const shooter::sim::State& state) {
    shooter::sim::Input input;
    if (replay_) {
        const auto& [move, turn, buttons] = replay_->inputs[state.tick];
        input = {move, turn, shooter::sim::Buttons(buttons)};
    } else {
        input = bot_ ? bot_->nextInput(state) : person_->nextInput(state);
    }
    if (!options_.record.empty()) {
        const auto& [move, turn, buttons] = input;
        recording_.inputs.push_back({move, turn, buttons.bits()});
    }
    return input;
}

bool Session::hasEnded(const shooter::sim::State& state) const {
    return (replay_ && state.tick >= replay_->inputs.size()) ||
           (bot_ && options_.headless && bot_->hasEnded(state)) ||
           recording_.inputs.size() == replay::kMostTicks;
}

void Session::advance(double seconds, shooter::sim::InputSource& person) {
    person_ = &person;
    game_->advance(seconds, *this);
    for (const shooter::sim::Event& event : game_->events()) {
        const bool won = event.type == shooter::sim::EventType::Won;
        if (!checkpointFile_.empty() &&
            (won || event.type == shooter::sim::EventType::Checkpoint)) {
            saved_ = won ? std::nullopt : std::optional(game_->state().checkpoint);
            keepCheckpoint();
        }
    }
}

std::string Session::stateHash() const {
    return shooter::sim::hashText(game_->state(), replay_ && !replay_->knowsItsWorld());
}

int Session::judgeReplay() const {
    return replay_ && scriptHasEnded()
               ? replay::judge(*replay_, options_.replay, origin(), stateHash())
               : 0;
}

void Session::saveRecording() const {
    if (!options_.record.empty()) {
        replay::Replay recording = recording_;
        recording.origin = origin();
        recording.lastHash = shooter::sim::hashText(game_->state());
        writeFile(options_.record, asBytes(replay::write(recording)));
    }
}

}  // namespace salt::app
