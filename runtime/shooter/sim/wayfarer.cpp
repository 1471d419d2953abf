#include "runtime/shooter/sim/wayfarer.hpp"

#include "common/cache/level/passages.hpp"
#include "common/math/transform.hpp"
#include "runtime/shooter/sim/movement.hpp"
#include "runtime/shooter/sim/steering.hpp"

namespace salt::shooter::sim {
namespace {

// Metres, seconds and radians.
constexpr float kArrived = 0.4F;
constexpr float kCornerReach = 0.25F;
constexpr float kOnGrid = 3;
constexpr float kLinesUpWithin = 0.6F;
constexpr float kFacing = radians(5);
constexpr float kFastestTurn = radians(330);
constexpr float kStuckAfter = 1.5F;
constexpr float kLongestLineUp = 3;
constexpr float kLongestCrossing = 5;
/// The walk that it would rather take than fall a metre too far.
constexpr float kDreadOfFalling = 40;

}  // namespace

Wayfarer::Wayfarer(const World& world)
    : world_(world),
      passages_(world.paths.grid().passages),
      lastPlace_(world.level.spawn.position) {}

int Wayfarer::regionAt(vec3 feet) const {
    const SpotId spot = world_.paths.footingNear(feet, kOnGrid);
    return spot != kNoSpot ? world_.paths.regionOf(spot) : -1;
}

bool Wayfarer::isStuck() const {
    return pushing_ > kStuckAfter;
}

/// Of those that leave fewer to take, so that it never goes in circles, the nearest to its way.
void Wayfarer::choosePassage(vec3 feet) {
    const Navigation& grid = world_.paths.grid();
    const auto regionOf = [&](SpotId spot) { return world_.paths.regionOf(spot); };
    const int goal = goalRegion_ = regionAt(goal_);
    passage_.reset();
    if (region_ < 0 || goal < 0 || goal == region_) {
        return;
    }
    std::vector<int> left = passagesTo(regionOf, passages_, goal);
    if (region_ >= std::ssize(left) || left[region_] == kUnconnected) {
        passages_ = grid.passages;
        left = passagesTo(regionOf, passages_, goal);
    }
    float least = 1e30F;
    for (const Passage& passage : passages_) {
        if (regionOf(passage.from) != region_ || regionOf(passage.to) < 0 ||
            left[regionOf(passage.to)] >= left[region_]) {
            continue;
        }
        const vec3 from = placeOf(passage.from);
        const vec3 to = placeOf(passage.to);
        const float fall = passage.kind == Passage::Kind::Ladder ? 0 : from.y - to.y;
        const float cost = glm::distance(feet, from) + glm::distance(to, goal_) +
                           kDreadOfFalling * std::max(fall - kHarmfulFall, 0.0F);
        if (cost < least) {
            least = cost;
            passage_ = passage;
        }
    }
}

vec3 Wayfarer::wayTo(const Player& player, vec3 goal) {
    const vec3 feet = player.position;
    if (glm::distance(feet, goal) < kArrived) {
        return vec3(0);
    }
    pushing_ += kTickSeconds;
    if (goal != goal_ || untilRoute_ == 0) {
        const int region = player.grounded ? regionAt(feet) : region_;
        if (goal != goal_ || region != region_ || regionAt(goal) != goalRegion_) {
            goal_ = goal;
            region_ = region;
            choosePassage(feet);
        }
        route_ = world_.paths.route(feet, passage_ ? placeOf(passage_->from) : goal);
        untilRoute_ = 1;
    }
    if (passage_ && player.grounded) {
        const vec3 from = placeOf(passage_->from);
        const float fall =
            passage_->kind == Passage::Kind::Ladder ? 0 : from.y - placeOf(passage_->to).y;
        if (glm::distance(feet, from) < kLinesUpWithin) {
            // It waits to heal before a fall that hurts.
            if (fall < kHarmfulFall || player.health == 1) {
                stage_ = Stage::LiningUp;
                ticks_ = 0;
            }
            pushing_ = 0;
            return vec3(0);
        }
    }
    return followRoute(route_, feet, kCornerReach);
}

void Wayfarer::steer(const Player& player, vec3 velocity, Input& input) const {
    const vec3 forward = lookDirection(player.yaw + input.turn.x);
    input.move = vec2(glm::dot(velocity, rightOf(forward)), glm::dot(velocity, forward)) /
                 world_.mission.tuning.player.walkSpeed;
    input.move /= std::max(glm::length(input.move), 1.0F);
}

/// It comes to a standstill on the first spot. It faces a ladder, going up or down.
void Wayfarer::lineUp(const Player& player, Input& input) {
    const vec3 from = placeOf(passage_->from);
    const vec3 to = placeOf(passage_->to);
    const vec3 facing = passage_->kind == Passage::Kind::Ladder
                            ? passage_->hold - (from.y < to.y ? from : to)
                            : to - from;
    const vec3 off(wrapAngle(anglesOf(facing).x - player.yaw), -player.pitch, 0);
    input.turn = approach(vec3(0), off, kFastestTurn * kTickSeconds);
    steer(player, velocityToward(player.position, from), input);
    if (levelDistance(player.position, from) < kLinedUp && glm::length(off) < kFacing &&
        player.grounded) {
        stage_ = Stage::Crossing;
        ticks_ = 0;
        overTheTop_ = false;
    } else if (static_cast<float>(ticks_) * kTickSeconds > kLongestLineUp) {
        endCrossing(false);
    }
}

/// Up, it pushes at the ladder until that ends. Down, it backs over the top and pulls away.
void Wayfarer::climb(const Player& player, Input& input) {
    const vec3 from = placeOf(passage_->from);
    const vec3 to = placeOf(passage_->to);
    const vec3 feet = player.position;
    const float speed = world_.mission.tuning.player.walkSpeed;
    const vec3 toward = ladderBeside(world_.collision, feet, 0.01F, kHoldReach);
    if (from.y < to.y) {
        overTheTop_ = overTheTop_ || (toward == vec3(0) && feet.y > to.y - kStepHeight);
        const vec3 push = toward != vec3(0) ? toward : unitOr(flattened(passage_->hold - feet));
        steer(player, overTheTop_ ? velocityToward(feet, to) : push * speed, input);
        return;
    }
    const vec3 away = unitOr(flattened(to - passage_->hold));
    if (player.climbing && !player.grounded) {
        steer(player, (glm::dot(toward, away) < 0 ? -toward : away) * speed, input);
    } else if (glm::dot(toward, away) > 0) {
        steer(player, toward * speed, input);  // its rails stand above the floor
    } else {
        // Slowly, so as to be within reach of it when the floor ends.
        const vec3 beyond = feet.y > to.y + kStepHeight ? to + away * kArrived : to;
        steer(player, approach(vec3(0), velocityToward(feet, beyond), kClimbSpeed / 2), input);
    }
}

void Wayfarer::cross(const Player& player, Input& input) {
    const vec3 to = placeOf(passage_->to);
    float allowed = kLongestCrossing;
    if (passage_->kind == Passage::Kind::Ladder) {
        allowed += 2 * std::abs(to.y - placeOf(passage_->from).y) / kClimbSpeed;
        climb(player, input);
    } else {
        steer(player, velocityToward(player.position, to), input);
        input.buttons.set(Button::Jump,
                          passage_->kind == Passage::Kind::Jump && ticks_ == kRunUpTicks + 1);
    }
    if (player.grounded && hasLanded(player.position, to)) {
        endCrossing(true);
    } else if (static_cast<float>(ticks_) * kTickSeconds > allowed) {
        endCrossing(false);
    }
}

void Wayfarer::endCrossing(bool succeeded) {
    if (!succeeded) {
        std::erase_if(passages_, [&](const Passage& other) {
            return other.from == passage_->from && other.to == passage_->to;
        });
    }
    stage_ = Stage::Walking;
    passage_.reset();
    region_ = -1;
    untilRoute_ = 0;
}

bool Wayfarer::crosses(const State& state, Input& input) {
    const Player& player = state.player;
    runDown(untilRoute_, kTickSeconds);
    const bool wasMoved = glm::distance(player.position, lastPlace_) > kOnGrid;
    if (stage_ != Stage::Walking && wasMoved) {
        endCrossing(true);  // by a retry or a rescue, and through no fault of the passage
    }
    if (glm::distance(player.position, lastPlace_) > kArrived || isStuck()) {
        lastPlace_ = player.position;
        pushing_ = 0;
    }
    if (stage_ == Stage::Walking) {
        return false;
    }
    ++ticks_;
    if (stage_ == Stage::LiningUp) {
        lineUp(player, input);
    } else {
        cross(player, input);
    }
    return true;
}

}  // namespace salt::shooter::sim
