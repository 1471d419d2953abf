#include "runtime/shooter/sim/movement.hpp"

#include <gtest/gtest.h>

#include "common/math/random.hpp"
#include "tests/runtime/shooter/sim/arena.hpp"

namespace salt::shooter::sim {
namespace {

constexpr float kWalkSpeed = PlayerTuning().walkSpeed;
constexpr float kSprintSpeed = PlayerTuning().sprintSpeed;
constexpr float kCrouchSpeed = PlayerTuning().crouchSpeed;

float steadySpeed(const Input& input) {
    Arena arena;
    arena.play(input, kSecond);
    const vec3 before = arena.player.position;
    arena.play(input, kSecond);
    return glm::distance(before, arena.player.position);
}

std::vector<Collider> clutter(Random& random, int count, float reach) {
    std::vector<Collider> boxes;
    for (int i = 0; i < count; ++i) {
        const vec3 corner = random.inBox({-reach, -0.5F, -reach}, {reach, 2, reach});
        const vec3 size = random.inBox(vec3(0.01F), {3, 1, 3});
        boxes.push_back(box(corner, corner + size));
    }
    return boxes;
}

TEST(Movement, EachStanceHasItsSpeedAndDiagonalsAreNoFaster) {
    EXPECT_NEAR(steadySpeed(pressing({}, kForward)), kWalkSpeed, 1e-3);
    EXPECT_NEAR(steadySpeed(pressing({}, {1, 1})), kWalkSpeed, 1e-3);
    EXPECT_NEAR(steadySpeed(pressing({}, {0, 0.5F})), kWalkSpeed / 2, 1e-3);
    EXPECT_NEAR(steadySpeed(pressing({Button::Sprint}, kForward)), kSprintSpeed, 1e-3);
    EXPECT_NEAR(steadySpeed(pressing({Button::Sprint}, -kForward)), kWalkSpeed, 1e-3);
    EXPECT_NEAR(steadySpeed(pressing({Button::Crouch}, kForward)), kCrouchSpeed, 1e-3);
}

TEST(Movement, AQuarterTurnLeftFacesMinusXAndPitchStopsShortOfVertical) {
    Arena arena;
    arena.play({.turn = {kPi / 2 + kTau, 3}});
    arena.play(pressing({}, kForward), kSecond);
    EXPECT_LT(arena.player.position.x, -3);
    EXPECT_NEAR(arena.player.position.z, 0, 1e-3);
    EXPECT_NEAR(arena.player.yaw, kPi / 2, 1e-5);
    EXPECT_EQ(arena.player.pitch, kMaxPitch);
}

TEST(Movement, AJumpIsAParabolaAndHoldingTheKeyJumpsOnce) {
    Arena arena;
    const float launch = std::sqrt(2 * kWalkerGravity * kJumpHeight);
    for (int tick = 1; tick < 2 * kSecond; ++tick) {
        arena.play(pressing({Button::Jump}));
        const float t = static_cast<float>(tick) * kTickSeconds;
        ASSERT_NEAR(arena.player.position.y,
                    std::max(launch * t - kWalkerGravity * t * t / 2, 0.0F), 1e-4);
    }
    ASSERT_EQ(arena.events.size(), 2U);
    EXPECT_EQ(arena.events[1].type, EventType::Land);
    EXPECT_NEAR(arena.events[1].strength, kJumpHeight / kHarmfulFall, 1e-3);
}

TEST(Movement, AJumpCountsJustAfterAnEdgeAndJustBeforeLanding) {
    const auto jumpsAfter = [](int ticksInAir) {
        Arena arena({box({-1, 0, -1}, {1, 2, 1})});
        arena.player.position.y = 2;
        while (arena.player.grounded) {
            arena.play(pressing({}, kForward));
        }
        arena.play({}, ticksInAir);
        arena.play(pressing({Button::Jump}));
        arena.play({}, kSecond);
        return arena.count(EventType::Jump);
    };
    const int fallTicks = static_cast<int>(std::sqrt(2 * 2 / kWalkerGravity) * kSecond);
    EXPECT_EQ(jumpsAfter(kCoyoteTicks - 2), 1);
    EXPECT_EQ(jumpsAfter(kCoyoteTicks + 2), 0);
    EXPECT_EQ(jumpsAfter(fallTicks - kJumpBufferTicks - 2), 0);
    EXPECT_EQ(jumpsAfter(fallTicks - 3), 1);
}

TEST(Movement, AThinWallStopsThePlayerOneRadiusAwayAndTheySlideAlongIt) {
    Arena arena({box({-30, 0, -3.001F}, {30, 3, -3})});
    arena.play(pressing({Button::Sprint}, kForward), 2 * kSecond);
    EXPECT_NEAR(arena.player.position.z, -3 + kStandingBody.radius, 2e-3);
    const long steps = arena.count(EventType::Footstep);
    arena.play(pressing({}, kForward), kSecond);
    EXPECT_EQ(arena.count(EventType::Footstep), steps);
    arena.play(pressing({}, {1, 1}), kSecond);
    EXPECT_NEAR(arena.player.velocity.x, kWalkSpeed * std::sqrt(0.5F), 0.01);
}

TEST(Movement, TheSlicesOfATurnedPropDoNotCatch) {
    std::vector<Collider> slices;
    for (float slice = 0; slice < 10; ++slice) {
        slices.push_back(box({0.35F - slice * 0.04F, 0, -slice - 1}, {3, 3, -slice}));
    }
    Arena arena(slices);
    arena.play(pressing({}, {0.2F, 1}), 3 * kSecond);
    EXPECT_LT(arena.player.position.z, -10);
}

TEST(Movement, StairsAreWalkedBothWaysWithASmoothEyeButAHighLedgeIsNot) {
    std::vector<Collider> stairs;
    for (float tread = 1; tread <= 10; ++tread) {
        stairs.push_back(
            box({-1, 0, -20}, {1, tread * 0.2F, -1 - tread * 0.28F}, SurfaceType::Metal));
    }
    stairs.push_back(box({-1, 0, -20}, {1, 2 + kStepHeight + 0.02F, -6}));
    Arena arena(stairs);
    for (const float heading : {1.0F, -1.0F}) {
        for (int tick = 0; tick < 2 * kSecond; ++tick) {
            const float eye = arena.player.eye().y;
            arena.play(pressing({}, {0, heading}));
            ASSERT_TRUE(arena.player.grounded);
            ASSERT_LT(std::abs(arena.player.eye().y - eye), 0.1F);
        }
        EXPECT_FLOAT_EQ(arena.player.position.y, heading > 0 ? 2 : 0);
        EXPECT_EQ(arena.player.ground, heading > 0 ? SurfaceType::Metal : SurfaceType::Concrete);
    }
}

TEST(Movement, ALowRoofAdmitsOnlyACrouchAndKeepsThePlayerDown) {
    Arena arena({box({-5, 1.3F, -9}, {5, 1.4F, -1})});
    arena.play(pressing({}, kForward), kSecond);
    EXPECT_GT(arena.player.position.z, -1);
    arena.play(pressing({Button::Crouch}, kForward), kSecond);
    for (int tick = 0; tick < kSecond; ++tick) {
        arena.play(pressing({Button::Jump}));
        ASSERT_TRUE(arena.player.crouching);
        ASSERT_LT(arena.player.eye().y, 1.3F);
    }
}

TEST(Movement, RandomInputNeverEntersABoxOrLeavesTheLevel) {
    Random random(5);
    Level level = levelOf(clutter(random, 40, 8));
    level.extent = {{-8, -1, -8}, {8, 8, 8}};
    Arena arena{World(level)};
    Input input;
    float travelled = 0;
    for (int tick = 0; tick < 300 * kSecond; ++tick) {
        if (random.chance(0.05F)) {
            input.move = random.direction();
            input.turn.x = random.spread(0.05F);
            input.buttons = Buttons(static_cast<std::uint8_t>(random.next()));
        }
        const vec3 before = arena.player.position;
        arena.play(input);
        const vec3 feet = arena.player.position;
        travelled += glm::distance(before, feet);
        ASSERT_LT(std::max(std::abs(feet.x), std::abs(feet.z)), 8);
        const Cylinder body = bodyOf(arena.player);
        for (const Collider& collider : level.colliders) {
            const vec3 nearest = glm::clamp(feet, collider.box.min, collider.box.max);
            ASSERT_FALSE(std::hypot(nearest.x - feet.x, nearest.z - feet.z) < body.radius - 0.01F &&
                         collider.box.max.y > feet.y + 0.01F &&
                         collider.box.min.y < feet.y + body.height - 0.01F)
                << "tick " << tick;
        }
    }
    EXPECT_GT(travelled, 200);
}

TEST(Collision, RaysThroughTheGridAgreeWithMarchingThroughEveryBox) {
    constexpr float kReach = 25;
    constexpr float kStride = 0.02F;
    Random random(9);
    std::vector<Collider> boxes = clutter(random, 40, 10);
    const Collision collision(boxes);
    const auto depthIn = [&](vec3 point) {
        float depth = -1e9F;
        for (const Collider& collider : boxes) {
            const vec3 inside = glm::min(point - collider.box.min, collider.box.max - point);
            depth = std::max(depth, std::min({inside.x, inside.y, inside.z}));
        }
        return depth;
    };
    int hits = 0;
    for (int ray = 0; ray < 60; ++ray) {
        const vec3 origin = random.inBox({-14, 0, -14}, {14, 3, 14});
        const vec3 target = random.inBox({-8, 0, -8}, {8, 2, 8});
        const vec3 direction = ray % 6 == 0 ? vec3(1, 0, 0) : glm::normalize(target - origin);
        const auto hit = collision.cast(origin, direction, kReach);
        for (float t = 0; t < (hit ? hit->distance : kReach) - kStride; t += kStride) {
            ASSERT_LT(depthIn(origin + direction * t), 0) << "ray " << ray;
        }
        if (hit && hit->distance > 0) {
            ++hits;
            EXPECT_NEAR(depthIn(hit->position), 0, 1e-4);
            EXPECT_LT(depthIn(hit->position + hit->normal * 1e-3F), 0);
        }
    }
    EXPECT_GT(hits, 20);
}

TEST(Collision, ChainLinkStopsBodiesButNotBullets) {
    const Collision collision(
        {box({-1, 0, -2.1F}, {1, 2, -2}, SurfaceType::ChainLink), box({-1, 0, -6}, {1, 2, -5})});
    EXPECT_EQ(collision.cast({0, 1, 0}, {0, 0, -1}, 9, Ray::Body)->distance, 2);
    EXPECT_EQ(collision.cast({0, 1, 0}, {0, 0, -1}, 9, Ray::Bullet)->distance, 5);
}

TEST(State, InterpolationTurnsTheShortWayAndDoesNotSmearATeleport) {
    State from;
    State to;
    from.player.yaw = radians(170);
    to.player.yaw = radians(-150);
    to.player.position.x = 1;
    EXPECT_NEAR(interpolate(from, to, 0.5F).player.yaw, radians(-170), 1e-5);
    EXPECT_EQ(interpolate(from, to, 0.25F).player.position.x, 0.25F);
    EXPECT_NE(stateHash(from), stateHash(to));
    to.player.position.x = 30;
    EXPECT_EQ(interpolate(from, to, 0.25F).player.position.x, 30);
}

}  // namespace
}  // namespace salt::shooter::sim
