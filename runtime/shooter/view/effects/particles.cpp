#include "runtime/shooter/view/effects/particles.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::view::effects {
namespace {

constexpr float kGravity = 9.81F;
constexpr int kPuffCells = 16;
/// A burst is already open in the frame in which it is made.
constexpr float kHeadStart = 0.012F;  // seconds
constexpr float kFloorFriction = 0.6F;

/// Eddies about two metres across. No component depends on its own axis, so nothing bunches up.
vec3 eddies(vec3 position, float phase) {
    const vec3 at = position * 3.0F + phase;
    return {std::sin(at.y), 0.5F * std::sin(at.z), std::sin(at.x + at.y)};
}

}  // namespace

Particles::Particles(std::size_t capacity)
    : positions_(capacity),
      velocities_(capacity),
      ages_(capacity),
      lives_(capacity),
      floors_(capacity),
      traits_(capacity) {}

void Particles::emit(const Look& look, const Source& source, int count, Random& random) {
    const auto wanted = static_cast<int>(std::ceil(static_cast<float>(count) * source.detail));
    for (int made = 0; made < wanted; ++made) {
        const std::size_t index = count_ < traits_.size() ? count_++ : displaced_++ % count_;
        const vec3 way = sim::unitOr(source.direction + random.direction() * look.scatter);
        velocities_[index] = way * (look.speed.pick(random) * source.scale);
        positions_[index] = source.position + velocities_[index] * kHeadStart;
        ages_[index] = 0;
        lives_[index] = look.life.pick(random);
        floors_[index] = source.floor;
        Traits& traits = traits_[index];
        traits = {&look, look.colour * source.tint, source.direction};
        traits.radius = look.radius.pick(random) * source.scale;
        traits.angle = random.range(0, kTau);
        traits.spin = look.lit ? random.spread(0.9F) : 0;
        traits.sunlight = source.sunlight;
        traits.cell = look.lit ? random.below(kPuffCells) : look.cell;
    }
}

void Particles::move(std::size_t from, std::size_t to) {
    positions_[to] = positions_[from];
    velocities_[to] = velocities_[from];
    ages_[to] = ages_[from];
    lives_[to] = lives_[from];
    floors_[to] = floors_[from];
    traits_[to] = traits_[from];
}

void Particles::advance(float seconds, vec3 wind) {
    for (std::size_t index = count_; index-- > 0;) {
        ages_[index] += seconds;
        if (ages_[index] >= lives_[index]) {
            move(--count_, index);
        }
    }
    for (std::size_t index = 0; index < count_; ++index) {
        const Look& look = *traits_[index].look;
        vec3& position = positions_[index];
        vec3& velocity = velocities_[index];
        vec3 push(0, -kGravity * look.gravity, 0);
        if (look.turbulence > 0) {
            push += eddies(position, ages_[index] + traits_[index].angle) * look.turbulence;
        }
        if (look.drag > 0) {
            // Solved exactly, so that a burst reaches as far at any frame rate.
            const vec3 terminal = wind + push / look.drag;
            const float kept = std::exp(-look.drag * seconds);
            position += terminal * seconds + (velocity - terminal) * ((1 - kept) / look.drag);
            velocity = glm::mix(terminal, velocity, kept);
        } else {
            position += (velocity + push * (seconds / 2)) * seconds;
            velocity += push * seconds;
        }
        if (position.y < floors_[index]) {
            position.y = floors_[index];
            velocity *= vec3(kFloorFriction, velocity.y < 0 ? -look.bounce : 1, kFloorFriction);
        }
    }
}

void Particles::appendTo(std::vector<Sprite>& sprites) const {
    for (std::size_t index = 0; index < count_; ++index) {
        const Traits& traits = traits_[index];
        const Look& look = *traits.look;
        const float age = ages_[index];
        const float left = 1 - age / lives_[index];
        const vec3 trail = velocities_[index] * (std::min(look.stretch, age + kHeadStart) / 2);
        const float burnTime = look.burnTime * lives_[index] / look.life.high;
        const float heat = age < burnTime ? 1 - age / burnTime : 0;
        sprites.push_back({
            .position = positions_[index] - trail,
            .radius = traits.radius * glm::mix(look.growth, 1.0F, left * left * left),
            .axis = look.lay == kLying ? traits.normal : trail,
            .angle = traits.angle + traits.spin * age,
            .colour = traits.colour * glm::mix(look.cooling, vec3(1), left * left),
            .opacity = look.opacity * left * (look.lit ? std::sqrt(left) : 1),
            .lay = look.lay,
            .cell = traits.cell,
            .sunlight = traits.sunlight,
            .heat = heat,
        });
    }
}

}  // namespace salt::shooter::view::effects
