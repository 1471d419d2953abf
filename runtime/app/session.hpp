#pragma once

#include <functional>

#include "runtime/app/bake.hpp"

namespace salt::app {

/// Runs a game's fixed ticks under frames of any length, with the input of a replay, the bot or a
/// person, and keeps the recording. It outlives a reload, so each call is given the game.
class Session {
  public:
    /// Starts the game as `options` ask. They must outlive it.
    Session(const Options& options, Bake& bake);

    /// Begins again, and so does the recording.
    void start(game::Game& game, const Value& from);
    /// Runs the ticks that fall due in `seconds`. `controls` gives what a person does in one.
    void advance(game::Game& game, double seconds, const std::function<game::Input()>& controls);

    std::size_t ticks() const { return ticks_; }
    /// See game::Moment.
    float share() const { return share_; }
    /// Whether the bot or a replay plays.
    bool isScripted(const game::Game& game) const;
    /// The replay has run out, a headless bot is done, or the recording is full.
    bool hasEnded(const game::Game& game) const;
    /// As the replay that is playing would have recorded it.
    std::string stateHash(const game::Game& game) const;
    /// Writes the recording, if one was asked for.
    void saveRecording(const Bake& bake);
    /// The exit status: not 0, with a message, if a replay has run out in the wrong state.
    int judgeReplay(const Bake& bake) const;

  private:
    const Options& options_;
    std::optional<replay::Replay> replay_;
    replay::Replay recording_;
    std::size_t ticks_ = 0;
    double ticksOwed_ = 0;
    float share_ = 0;
};

}  // namespace salt::app
