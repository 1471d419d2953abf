#pragma once

#include "common/level/ground_map.hpp"
#include "runtime/audio/stage.hpp"
#include "runtime/game/events.hpp"
#include "runtime/game/state.hpp"

namespace salt::game {
struct World;
}

namespace salt::audio {

/// Turns the game into sound: each event into what is played once, and the state into loops and
/// the gains of the music's stems.
class GameSounds {
  public:
    /// Keeps references to `stage` and `world`.
    GameSounds(Stage& stage, const game::World& world, GroundMap ground);

    /// `seconds` have passed since the last call, in a pause too.
    void update(const game::State& state, const game::Events& events, float seconds);

  private:
    /// Water, where the event is in a puddle.
    SurfaceType surfaceOf(const game::Event& event) const;
    /// At the event's place, and as late as sound is from there.
    Cue cueAt(const game::Event& event, float gain = 1) const;

    void playBody(const game::Event& event);
    void playRifle(const game::Event& event);
    void playShot(const game::Event& shot);
    void playImpact(const game::Event& impact);
    void playMachine(const game::Event& event, const game::State& state);
    void playMission(const game::Event& event);
    void playSting(std::string_view name, float delay = 0);

    void sustainPlayer(const game::State& state);
    void sustainMachine(const game::Enemy& enemy, vec3 listenerVelocity);
    void sustainRelays(const game::State& state);
    void conduct(const game::Progress& progress, float seconds);

    Stage& stage_;
    const game::World& world_;
    GroundMap ground_;
    Random random_;
    vec3 lastShot_{0};  ///< its direction
    float untilTail_ = 0;
    float stingLeft_ = 0;  ///< seconds for which the music keeps out of its way
    bool wasAiming_ = false;
};

}  // namespace salt::audio
