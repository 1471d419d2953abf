#include "runtime/shooter/view/effects/tumblers.hpp"

#include <algorithm>

#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::view::effects {
namespace {

constexpr vec3 kGravity{0, -9.81F, 0};
constexpr float kGrip = 0.45F;        // the share of its sliding that a bounce takes
constexpr float kSlowestHop = 0.25F;  // metres a second
constexpr float kCoolingRate = 0.55F;
constexpr float kShrinkTime = 0.4F;  // seconds

}  // namespace

Tumblers::Tumblers(std::size_t capacity, float springiness)
    : springiness_(springiness), bodies_(capacity) {
    bounces_.reserve(capacity);
}

void Tumblers::launch(const Piece& piece, vec3 velocity, float spin, float life) {
    bodies_[next_++ % bodies_.size()] = {piece, velocity, spin, life};
}

void Tumblers::clear() {
    std::ranges::fill(bodies_, Body());
}

void Tumblers::fly(Body& body, float seconds, const sim::World& world) {
    Piece& piece = body.piece;
    const vec3 stride = (body.velocity + kGravity * (seconds / 2)) * seconds;
    body.velocity += kGravity * seconds;
    piece.angle += body.spin * seconds;
    const auto hit =
        world.collision.cast(piece.position, sim::unitOr(stride, {0, -1, 0}), glm::length(stride));
    if (!hit) {
        piece.position += stride;
        if (world.level.sea && piece.position.y < world.level.sea->level) {
            body.life = 0;
        }
        return;
    }
    if (hit->distance <= 0) {  // it was thrown from inside a wall
        body.life = 0;
        return;
    }
    const float speed = std::max(-glm::dot(body.velocity, hit->normal), 0.0F);
    bounces_.push_back({hit->position, speed, hit->surface});
    piece.position = hit->position + hit->normal * std::min(piece.size.x, piece.size.z);
    body.velocity =
        (body.velocity + hit->normal * speed) * (1 - kGrip) + hit->normal * (speed * springiness_);
    body.spin *= -0.7F;
    const bool onFloor = hit->normal.y > 0.5F;
    if (++body.bounces == kMostBounces && !onFloor) {
        body.life = 0;
    } else if (onFloor && (body.bounces == kMostBounces || body.velocity.y < kSlowestHop)) {
        body.bounces = kMostBounces;
        piece.angle = kPi / 2;  // on its side
    }
}

void Tumblers::advance(float seconds, const sim::World& world) {
    bounces_.clear();
    for (Body& body : bodies_) {
        sim::runDown(body.life, seconds);
        sim::runDown(body.piece.heat, kCoolingRate * seconds);
        if (seconds > 0 && body.life > 0 && body.bounces < kMostBounces) {
            fly(body, seconds, world);
        }
    }
}

void Tumblers::appendTo(std::vector<Piece>& pieces) const {
    for (const Body& body : bodies_) {
        if (body.life > 0) {
            pieces.emplace_back(body.piece).size *= std::min(body.life / kShrinkTime, 1.0F);
        }
    }
}

}  // namespace salt::shooter::view::effects
