#pragma once

#include "common/cache/level/ground_map.hpp"
#include "runtime/shooter/sim/events.hpp"
#include "runtime/shooter/sim/state.hpp"
#include "runtime/shooter/view/sound/surroundings.hpp"

namespace salt::shooter::sim {
struct World;
}

namespace salt::shooter::view::sound {

/// Turns the game into sound: each event into what is played once, and the state into loops and
/// the gains of the music's stems.
class GameSounds {
  public:
    /// Keeps references to `stage` and `world`.
    GameSounds(Stage& stage, const sim::World& world, GroundMap ground);

    /// `seconds` have passed since the last call, in a pause too.
    void update(const sim::State& state, const sim::Events& events, float seconds);

  private:
    /// Water, where the event is in a puddle.
    SurfaceType surfaceOf(const sim::Event& event) const;
    /// At the event's place, and as late as sound is from there.
    audio::Cue cueAt(const sim::Event& event, float gain = 1) const;

    void playBody(const sim::Event& event);
    void playRifle(const sim::Event& event);
    void playShot(const sim::Event& shot);
    void playImpact(const sim::Event& impact);
    void playMachine(const sim::Event& event, const sim::State& state);
    void playMission(const sim::Event& event);
    void playTrigger(const sim::Event& event);
    void playSting(std::string_view name, float delay = 0);

    void sustainPlayer(const sim::State& state);
    void sustainMachine(const sim::Enemy& enemy, vec3 listenerVelocity);
    void sustainRelays(const sim::State& state);
    void conduct(const sim::Progress& progress, float seconds);

    Stage& stage_;
    const sim::World& world_;
    GroundMap ground_;
    Random random_;
    vec3 lastShot_{0};  ///< its direction
    float untilTail_ = 0;
    float stingLeft_ = 0;  ///< seconds for which the music keeps out of its way
    bool wasAiming_ = false;
};

}  // namespace salt::shooter::view::sound
