#pragma once

#include <optional>
#include <string>

#include "common/cache/cache.hpp"
#include "runtime/app/options.hpp"
#include "runtime/engine/replay/replay.hpp"
#include "runtime/shooter/sim/bot.hpp"

namespace salt::app {

/// A cache and the game that is played in it, by a person, the bot or a replay. It keeps the
/// recording and, for a person in a window, the saved checkpoint. It knows nothing of pictures or
/// sound: see Presentation.
class Session : private shooter::sim::InputSource {
  public:
    /// Loads the cache and starts the game that `options` ask for. They must outlive it.
    explicit Session(const Options& options);
    /// Loads the folder afresh, and takes up the game of `old` in it.
    Session(const Options& options, const Session& old);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    const Cache& cache() const { return cache_; }
    const shooter::sim::World& world() const { return world_; }
    const shooter::sim::Playthrough& game() const { return *game_; }

    /// The last checkpoint reached in this world, in this run or an earlier one, unless the
    /// mission was then won.
    const std::optional<shooter::sim::Checkpoint>& savedCheckpoint() const { return saved_; }
    /// Begins again, and so does the recording. `{.difficulty = d}` is a new game.
    void start(const shooter::sim::Checkpoint& from);
    /// Runs the ticks that fall due. A pause is 0 seconds.
    void advance(double seconds, shooter::sim::InputSource& person);

    /// Whether the bot or a replay plays, and `person` is ignored.
    bool isScripted() const { return bot_ || replay_; }
    /// The replay has run out, or a headless bot's mission is over.
    bool scriptHasEnded() const { return hasEnded(game_->state()); }
    /// Of the present state, as the replay that is playing would have recorded it.
    std::string stateHash() const;
    /// The exit status: not 0, with a message, if a replay has run out in the wrong state.
    int judgeReplay() const;
    /// Writes the recording, if one was asked for.
    void saveRecording() const;

  private:
    Session(const Options& options, Cache cache);

    shooter::sim::Input nextInput(const shooter::sim::State& state) override;
    bool hasEnded(const shooter::sim::State& state) const override;
    replay::Origin origin() const;
    shooter::sim::Checkpoint loadReplay();
    void loadCheckpoint();
    void keepCheckpoint();

    const Options& options_;
    Cache cache_;
    shooter::sim::World world_;
    std::optional<shooter::sim::Playthrough> game_;
    shooter::sim::InputSource* person_ = nullptr;
    std::optional<shooter::sim::Bot> bot_;
    std::optional<replay::Replay> replay_;
    replay::Replay recording_;
    std::string checkpointFile_;  ///< empty where none is kept
    std::optional<shooter::sim::Checkpoint> saved_;
};

/// Fails as failCache does.
Cache openCache(const std::string& folder);

/// Fails with `error`'s text, and the command that bakes `folder` anew.
[[noreturn]] void failCache(const std::string& folder, const std::exception& error);

}  // namespace salt::app
