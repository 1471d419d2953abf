#include "runtime/app/session.hpp"

#include "common/core/files.hpp"

namespace salt::app {

Session::Session(const Options& options, Bake& bake) : options_(options) {
    if (!options.replay.empty()) {
        replay_ = replay::load(options.replay, bake.origin());
    }
    start(*bake.game, replay_ ? replay_->start : bake.game->opening());
}

void Session::start(game::Game& game, const Value& from) {
    game.start(from);
    recording_ = {.start = from};
    ticks_ = 0;
    ticksOwed_ = 0;
}

void Session::advance(game::Game& game, double seconds,
                      const std::function<game::Input()>& controls) {
    // Frame lengths that add up to a whole tick must run it, whichever way their sum rounds.
    constexpr double kWholeTick = 1 - 1e-6;
    for (ticksOwed_ += seconds * game::kTicksPerSecond; ticksOwed_ > kWholeTick && !hasEnded(game);
         --ticksOwed_) {
        const game::Input input = replay_            ? replay_->inputs[ticks_]
                                  : isScripted(game) ? game.botsInput()
                                                     : game.personsInput(controls());
        if (!options_.record.empty()) {
            recording_.inputs.push_back(input);
        }
        game.tick(input);
        ++ticks_;
    }
    share_ = static_cast<float>(std::clamp(ticksOwed_, 0.0, 1.0));
}

bool Session::isScripted(const game::Game& game) const {
    return replay_ || (options_.autoplay && (options_.headless || !game.status().botIsDone));
}

bool Session::hasEnded(const game::Game& game) const {
    return (replay_ && ticks_ == replay_->inputs.size()) ||
           (options_.autoplay && options_.headless && game.status().botIsDone) ||
           recording_.inputs.size() == replay::kMostTicks;
}

std::string Session::stateHash(const game::Game& game) const {
    return game.stateHash(replay_ && !replay_->knowsItsWorld());
}

void Session::saveRecording(const Bake& bake) {
    if (!options_.record.empty()) {
        recording_.origin = bake.origin();
        recording_.lastHash = bake.game->stateHash(false);
        writeFile(options_.record, asBytes(replay::write(recording_)));
    }
}

int Session::judgeReplay(const Bake& bake) const {
    return replay_ && hasEnded(*bake.game)
               ? replay::judge(*replay_, options_.replay, bake.origin(), stateHash(*bake.game))
               : 0;
}

}  // namespace salt::app
