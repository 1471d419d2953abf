#pragma once

#include <vector>

#include "runtime/shooter/sim/world.hpp"
#include "runtime/shooter/view/effects/batches.hpp"

namespace salt::shooter::view::effects {

constexpr int kMostBounces = 4;

struct Bounce {
    vec3 position{0};
    float speed = 0;  ///< into the surface
    SurfaceType surface = SurfaceType::Concrete;
};

/// Small solid things that fly, tumble, bounce off the level and come to rest. They are kept in a
/// ring, so the oldest makes way.
class Tumblers {
  public:
    /// `springiness` is the share of its speed into a surface that one gets back.
    Tumblers(std::size_t capacity, float springiness);

    /// The piece's long side is its y. `spin` is about its axis, which should be level.
    void launch(const Piece& piece, vec3 velocity, float spin, float life);
    void advance(float seconds, const sim::World& world);
    void clear();

    /// Of the last `advance`.
    const std::vector<Bounce>& bounces() const { return bounces_; }
    void appendTo(std::vector<Piece>& pieces) const;

  private:
    struct Body {
        Piece piece{};
        vec3 velocity{0};
        float spin = 0;
        float life = 0;  ///< seconds left
        int bounces = 0;
    };

    void fly(Body& body, float seconds, const sim::World& world);

    float springiness_;
    std::vector<Body> bodies_;
    std::size_t next_ = 0;
    std::vector<Bounce> bounces_;
};

}  // namespace salt::shooter::view::effects
