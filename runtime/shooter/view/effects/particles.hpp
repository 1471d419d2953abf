#pragma once

#include <vector>

#include "common/math/random.hpp"
#include "runtime/shooter/view/effects/batches.hpp"

namespace salt::shooter::view::effects {

struct Range {
    float low = 0;
    float high = 0;

    float pick(Random& random) const { return random.range(low, high); }
};

/// How one kind of particle moves and looks, in metres and seconds.
struct Look {
    bool lit = false;  ///< smoke, dust or water; otherwise it is light
    int lay = kBillboard;
    int cell = 0;  ///< of the additive atlas; a lit particle takes any puff
    Range life{1, 1};
    Range speed;
    float scatter = 0;  ///< 0 keeps to the direction, 1 fills a hemisphere, and more a sphere
    Range radius{0.1F, 0.1F};
    float growth = 1;   ///< its last radius over its first
    float stretch = 0;  ///< the seconds of its flight that it spans, if it is kStretched
    float drag = 0;     ///< a second, toward the wind
    float gravity = 0;  ///< as a share of the earth's; negative rises
    float turbulence = 0;
    float bounce = 0;  ///< the share of its fall that the floor gives back
    vec3 colour{1};
    vec3 cooling{1};  ///< multiplies the colour by the end
    float opacity = 1;
    float burnTime = 0;  ///< for which the longest-lived is a flame, if it is lit
};

/// Where particles start, and what one ray each way found there.
struct Source {
    vec3 position{0};
    vec3 direction{0, 1, 0};
    vec3 tint{1};
    float scale = 1;
    float floor = -1e9F;
    float sunlight = 1;
    float detail = 1;  ///< the share of the particles that is worth making
};

/// A pool of a fixed size, in which new particles displace old ones once it is full.
class Particles {
  public:
    explicit Particles(std::size_t capacity);

    /// `look` must outlive the particles.
    void emit(const Look& look, const Source& source, int count, Random& random);
    void advance(float seconds, vec3 wind);
    void clear() { count_ = 0; }

    std::size_t size() const { return count_; }
    void appendTo(std::vector<Sprite>& sprites) const;

  private:
    /// What is settled at birth.
    struct Traits {
        const Look* look = nullptr;
        vec3 colour{1};
        vec3 normal{0, 1, 0};
        float radius = 0;
        float angle = 0;
        float spin = 0;
        float sunlight = 1;
        int cell = 0;
    };

    void move(std::size_t from, std::size_t to);

    std::size_t count_ = 0;
    std::size_t displaced_ = 0;
    std::vector<vec3> positions_;
    std::vector<vec3> velocities_;
    std::vector<float> ages_;
    std::vector<float> lives_;
    std::vector<float> floors_;
    std::vector<Traits> traits_;
};

}  // namespace salt::shooter::view::effects
