#include "runtime/platform/session.hpp"

#include <filesystem>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"

namespace salt::platform {
namespace {

constexpr int kCheckpointFormat = 1;
constexpr std::size_t kShownDigits = 12;  // of a hash

game::World openWorld(const Cache& cache) {
    if (!cache.has(kLevelPath)) {
        fail("{}: has no level to play; bake all of a recipe that has a [level]", cache.folder());
    }
    try {
        return game::loadWorld(cache);
    } catch (const Error& error) {
        failCache(cache.folder(), error);
    }
}

std::string hashOf(const Cache& cache, std::string_view path) {
    return cache.has(path) ? sha256(cache.read(path)) : "";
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

Session::Session(const Options& options)
    : options_(options), cache_(openCache(options.folder)), world_(openWorld(cache_)) {
    game::Checkpoint from{.difficulty = options.difficulty};
    if (!options.replay.empty()) {
        loadReplay();
        from = replay_->start;
    } else if (!options.headless && !options.autoplay) {
        loadCheckpoint();
        from = options.continues ? saved_.value_or(from) : from;
    }
    start(from);
}

Session::Session(const Options& options, const Session& old) : Session(options) {
    const bool sameMission = hashOf(cache_, kMissionPath) == hashOf(old.cache_, kMissionPath) &&
                             hashOf(cache_, kNavigationPath) == hashOf(old.cache_, kNavigationPath);
    game_.emplace(world_, game::carryOver(world_, old.game().state(), sameMission));
}

void Session::loadReplay() {
    const std::string& file = options_.replay;
    replay_ = game::readReplay(asText(readFile(file)), file);
    if (replay_->cache != cache_.identity()) {
        fail(
            "{}: was recorded on another cache ({}) than {} ({}); bake the same recipe, seed and "
            "quality with the same saltbake",
            file, replay_->cache.substr(0, kShownDigits), cache_.folder(),
            cache_.identity().substr(0, kShownDigits));
    }
    if (!game::belongsTo(replay_->start, world_.mission)) {
        fail("{}:1: starts from a relay that the mission does not have", file);
    }
}

/// The file is named for the mission alone, so a checkpoint outlives new textures and sounds.
void Session::loadCheckpoint() {
    if (world_.mission.relays.empty()) {
        return;
    }
    try {
        checkpointFile_ =
            fmt::format("{}/checkpoints/{}.json", xdgFolder("XDG_DATA_HOME", ".local/share"),
                        hashOf(cache_, kMissionPath).substr(0, kShownDigits));
        if (!std::filesystem::exists(checkpointFile_)) {
            return;
        }
        const Value document = parseJson(asText(readFile(checkpointFile_)), checkpointFile_);
        checkFormat(document, kCheckpointFormat);
        const game::Checkpoint checkpoint = game::readCheckpoint(document);
        if (!game::belongsTo(checkpoint, world_.mission)) {
            document.fail("names a relay that the mission does not have");
        }
        saved_ = checkpoint;
    } catch (const std::exception& error) {
        fmt::print(stderr, "ignoring the saved checkpoint: {}\n", error.what());
    }
}

/// A disk that cannot be written is no reason to stop a game.
void Session::keepCheckpoint() {
    try {
        if (!saved_) {
            std::filesystem::remove(checkpointFile_);
            return;
        }
        Value document = game::toValue(*saved_);
        document.set("format", kCheckpointFormat);
        std::filesystem::create_directories(std::filesystem::path(checkpointFile_).parent_path());
        writeFile(checkpointFile_, asBytes(toIndentedJson(document)));
    } catch (const std::exception& error) {
        fmt::print(stderr, "the checkpoint is not saved: {}\n", error.what());
    }
}

void Session::start(const game::Checkpoint& from) {
    game_.emplace(world_, game::startGame(world_, from));
    recording_ = {.start = from};
    if (options_.autoplay) {
        bot_.emplace(world_);
    }
}

game::Input Session::nextInput(const game::State& state) {
    const game::Input input = replay_ ? replay_->inputs[state.tick]
                              : bot_  ? bot_->nextInput(state)
                                      : person_->nextInput(state);
    if (!options_.record.empty()) {
        recording_.inputs.push_back(input);
    }
    return input;
}

bool Session::hasEnded(const game::State& state) const {
    return (replay_ && state.tick >= replay_->inputs.size()) ||
           (bot_ && options_.headless && bot_->hasEnded(state)) ||
           recording_.inputs.size() == game::kMostReplayTicks;
}

void Session::advance(double seconds, game::InputSource& person) {
    person_ = &person;
    game_->advance(seconds, *this);
    for (const game::Event& event : game_->events()) {
        const bool won = event.type == game::EventType::Won;
        if (!checkpointFile_.empty() && (won || event.type == game::EventType::Checkpoint)) {
            saved_ = won ? std::nullopt : std::optional(game_->state().checkpoint);
            keepCheckpoint();
        }
    }
}

bool Session::replayDiverged() const {
    return replay_ && scriptHasEnded() && game::hashText(game_->state()) != replay_->lastHash;
}

void Session::saveRecording() const {
    if (!options_.record.empty()) {
        game::Replay replay = recording_;
        replay.cache = cache_.identity();
        replay.lastHash = game::hashText(game_->state());
        writeFile(options_.record, asBytes(game::writeReplay(replay)));
    }
}

}  // namespace salt::platform
