#pragma once

#include <array>

#include "common/cache/level/ground_map.hpp"
#include "common/cache/level/sky.hpp"
#include "runtime/shooter/view/effects/particles.hpp"
#include "runtime/shooter/view/effects/tumblers.hpp"
#include "runtime/shooter/view/presenter.hpp"

namespace salt::shooter::view::effects {

/// Beyond this many metres from the eye, an effect has a third of its particles and no debris.
constexpr float kDetailRange = 55;

/// Where the drawn rifle is, in the world.
struct Muzzle {
    vec3 position{0};
    vec3 port{0};            ///< where casings come out
    vec3 throwing{1, 0, 0};  ///< the way that they go
};

/// Turns a game's events into smoke, sparks, tracers, debris, casings, holes and flashes of light.
/// It has no GL, and takes all of its memory when it is made.
class Effects {
  public:
    /// `world` must outlive it.
    Effects(const sim::World& world, const Sky& sky, GroundMap ground);

    /// Looks from the frame's view, and adds to its lights.
    void advance(const Moment& moment, const Muzzle& muzzle, render::Frame& frame);

    const Batches& batches() const { return batches_; }
    /// Of the last `advance`.
    const std::vector<Bounce>& casingBounces() const { return casings_.bounces(); }

  private:
    struct Tracer {
        vec3 from{0};
        vec3 direction{0};
        float range = 0;
        float flown = 0;
    };
    struct Flash {
        render::PointLight light;
        float length = 1;
        float left = 0;
    };
    struct Debris;

    Source sourceAt(vec3 position, vec3 direction) const;
    void emit(const Look& look, Source source, int count, vec3 tint = vec3(1));
    void scatter(const Debris& debris, const Source& source, int count);
    void mark(const Source& source, int row, float radius, float heat = 0);
    void flash(vec3 position, vec3 colour, float range, float seconds);
    /// How many of something that comes at `rate` a second fall in this frame.
    int due(float rate, float seconds);

    void answer(const sim::Event& event, const sim::State& state, const Muzzle& muzzle);
    void shoot(const sim::Event& shot, const sim::Player& player, const Muzzle& muzzle);
    void strike(const sim::Event& impact);
    void splash(Source source, float scale);
    void wound(const sim::Event& hit);
    void burn(const sim::Event& impact);
    void explode(vec3 position);
    void smoulder(const sim::Enemy& enemy, float seconds);
    void showBolt(const sim::Bolt& bolt, float seconds, render::Frame& frame);
    void clear();
    void age(float seconds);
    void gather(render::Frame& frame);

    const sim::World& world_;
    GroundMap ground_;
    vec3 toSun_;
    vec3 breeze_;
    float white_;
    vec3 eye_{0};
    Random random_{1};

    Particles lit_{kMostLitParticles};
    Particles additive_{kMostAdditiveParticles};
    Tumblers shards_{kMostShards, 0.3F};
    Tumblers casings_{kMostCasings, 0.42F};
    std::array<Tracer, kMostTracers> tracers_{};
    std::array<Flash, 4> flashes_{};
    std::size_t tracersMade_ = 0;
    std::size_t flashesMade_ = 0;
    std::size_t holesMade_ = 0;
    Batches batches_;
};

}  // namespace salt::shooter::view::effects
