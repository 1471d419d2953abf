#include <gtest/gtest.h>

#include "common/cache/collision/pieces.hpp"
#include "common/cache/collision/storage.hpp"
#include "common/cache/model/glb.hpp"
#include "runtime/shooter/sim/movement.hpp"
#include "runtime/shooter/sim/world_hash.hpp"
#include "tests/runtime/shooter/sim/grounds.hpp"
#include "tests/support/support.hpp"

namespace salt::shooter::sim {
namespace {

constexpr float kRadius = kStandingBody.radius;

std::vector<Triangle> allTriangles(const std::vector<Collider>& colliders) {
    std::vector<Triangle> all;
    for (const Collider& collider : colliders) {
        std::ranges::copy(trianglesOf(collider), std::back_inserter(all));
    }
    return all;
}

/// Solves origin + t * direction = a + u * (b - a) + v * (c - a).
std::optional<double> solveRay(const Triangle& corners, vec3 origin, vec3 direction) {
    const glm::dmat3 system(-direction, corners[1] - corners[0], corners[2] - corners[0]);
    const glm::dvec3 found = glm::inverse(system) * glm::dvec3(origin - corners[0]);
    const bool hits = found.x > 0 && found.y >= 0 && found.z >= 0 && found.y + found.z <= 1;
    return hits ? std::optional(found.x) : std::nullopt;
}

/// Points all over a triangle, at most `gap` apart.
std::vector<vec3> pointsOn(const Triangle& corners, float gap) {
    const auto& [a, b, c] = corners;
    const int count =
        1 + static_cast<int>(std::max(glm::distance(a, b), glm::distance(a, c)) / gap);
    std::vector<vec3> points;
    for (int u = 0; u <= count; ++u) {
        for (int v = 0; u + v <= count; ++v) {
            const vec2 share = vec2(u, v) / static_cast<float>(count);
            points.push_back(a + (b - a) * share.x + (c - a) * share.y);
        }
    }
    return points;
}

TEST(Shapes, FaceOutwardAndKeepTheirVolumeHoweverTheyArePlaced) {
    const auto volumeOf = [](const Collider& collider) {
        float volume = 0;
        for (const auto& [a, b, c] : trianglesOf(collider)) {
            volume += glm::dot(a, glm::cross(b, c)) / 6;
        }
        return volume;
    };
    const Collider brick = owned(box({1, 1, 1}, {2, 3, 4}), "mine");
    const mat4 mirrored = orientation(1, 2, 3) * scaling({-2, 1, 1});
    EXPECT_NEAR(volumeOf(brick), 6, 1e-4);
    EXPECT_NEAR(volumeOf(transformed(brick, mirrored)), 12, 1e-3);
    EXPECT_NEAR(volumeOf(transformed(asTriangles(brick), mirrored)), 12, 1e-3);
    EXPECT_NEAR(volumeOf(slopeCollider(brick.box, mirrored, SurfaceType::Wood)), 6, 1e-3);
    EXPECT_EQ(transformed(brick, mirrored).owner, "mine");
    EXPECT_FALSE(transformed(brick, orientation(kPi / 2)).shape);
    EXPECT_EQ(trianglesOf(transformed(asTriangles(brick), scaling({1, 0, 1}))).size(), 4U);
}

TEST(Shapes, RaysAgreeWithSolvingForEveryTriangle) {
    Random random(3);
    std::vector<Collider> colliders = rubble(random, 40, 9);
    colliders.push_back(terrain(20, 1, [](float x, float z) { return std::sin(x) * z / 9 - 1; }));
    const std::vector<Triangle> triangles = allTriangles(colliders);
    Collision collision({colliders.begin() + 5, colliders.end()});
    collision.setMoving({colliders.begin(), colliders.begin() + 5});
    int hits = 0;
    for (int ray = 0; ray < 1000; ++ray) {
        const vec3 origin = random.inBox({-14, 4, -14}, {14, 6, 14});
        const vec3 target = random.inBox({-10, -1, -10}, {10, 2, 10});
        const vec3 direction = ray % 8 == 0 ? vec3(0, -1, 0) : glm::normalize(target - origin);
        double nearest = 20;
        for (const Triangle& triangle : triangles) {
            nearest = std::min(nearest, solveRay(triangle, origin, direction).value_or(nearest));
        }
        const auto hit = collision.cast(origin, direction, 20);
        ASSERT_NEAR(hit ? hit->distance : 20, nearest, 1e-3) << "ray " << ray;
        if (hit) {
            ++hits;
            EXPECT_LT(glm::dot(hit->normal, direction), 0);
            const auto back = collision.cast(hit->position, -direction, hit->distance);
            EXPECT_FALSE(back) << "ray " << ray;
        }
    }
    EXPECT_GT(hits, 400);
}

TEST(Shapes, NoRayPassesBetweenTriangles) {
    const Collider ground =
        transformed(terrain(8, 0.5F, [](float x, float z) { return x * z / 20; }),
                    translation({900, 3, -700}) * orientation(0.4F));
    const Collision collision({ground});
    Random random(4);
    for (const auto& [a, b, c] : trianglesOf(ground)) {
        for (const vec3 target : {a, (a + b) / 2.0F, (b + c) / 2.0F}) {
            const vec3 origin = target + random.inBox({-1, 2, -1}, {1, 3, 1});
            if (levelDistance(target, {900, 0, -700}) < 3.5F) {
                ASSERT_FALSE(collision.isClear(origin, 2.0F * target - origin));
            }
        }
    }
}

TEST(Shapes, TopsAndDistancesAgreeWithPointsAllOverATriangle) {
    constexpr float kGap = 0.02F;
    Random random(6);
    const Collider owner = asTriangles(box(vec3(0), vec3(1)));
    for (int trial = 0; trial < 400; ++trial) {
        Piece piece{&owner};
        for (vec3& corner : piece.corners) {
            corner = random.inBox(vec3(-1), vec3(1));
            corner.x = trial % 4 == 0 ? 0.2F : corner.x;
            corner.y = trial % 4 == 1 ? 0.1F : corner.y;
        }
        // Each answer lies between those for a slightly smaller and a slightly larger question.
        vec2 top(-9);
        vec2 distance(9);
        for (const vec3 point : pointsOn(piece.corners, kGap)) {
            const float away = levelDistance(point, vec3(0));
            for (const int loose : {0, 1}) {
                const float slack = static_cast<float>(loose) * 2 * kGap;
                top[loose] = away < 0.5F + slack ? std::max(top[loose], point.y) : top[loose];
                distance[loose] = std::abs(point.y) < 0.3F + slack ? std::min(distance[loose], away)
                                                                   : distance[loose];
            }
        }
        const auto summit = topWithin(piece, vec3(0), 0.5F);
        EXPECT_GE(summit ? summit->height : -9, top[0] - 1e-5F) << trial;
        EXPECT_LE(summit ? summit->height : -9, top[1] + 2 * kGap) << trial;
        const auto offset = offsetFrom(piece, vec3(0), -0.3F, 0.3F);
        EXPECT_LE(offset ? glm::length(*offset) : 9, distance[0] + 1e-5F) << trial;
        EXPECT_GE(offset ? glm::length(*offset) : 9, distance[1] - 2 * kGap) << trial;
    }
}

TEST(Shapes, AreStoredWholeWithEachMeshOnceAndEnterTheWorldsHash) {
    Random random(7);
    Model model{.colliders = rubble(random, 9, 5)};
    const Collider hill = terrain(30, 1, [](float x, float z) { return x * z / 50; });
    model.colliders.push_back(hill);
    const std::size_t once = packTriangles(model.colliders).size();
    EXPECT_LT(once, 1800U * 12);
    model.colliders.push_back(transformed(hill, orientation(1)));
    model.colliders.push_back(box(vec3(0), vec3(1)));
    EXPECT_EQ(packTriangles(model.colliders).size(), once + 4);

    const std::vector<Collider> read = readGlb(writeGlb(model), "hill.glb").colliders;
    EXPECT_EQ(allTriangles(read), allTriangles(model.colliders));
    EXPECT_EQ(listColliders(read), listColliders(model.colliders));
    EXPECT_EQ(read.at(9).shape->mesh, read.at(10).shape->mesh);
    EXPECT_EQ(read.at(10).owner + read.at(11).owner, "the terrain");

    std::vector<Collider> listed = readColliders(listColliders(read));
    EXPECT_CONTAINS(test::errorOf([&] { Collision{listed}; }), "without the triangles");
    EXPECT_CONTAINS(test::errorOf([&] { unpackTriangles({}, "a.bin", listed); }),
                    "a.bin: the colliders' triangles are missing");

    const auto hashOf = [](const Collider& only) { return worldHash(World(levelOf({only}))); };
    const auto saddle = [](float dent) {
        return terrain(4, 1, [&](float x, float z) { return x == 0 && z == 0 ? dent : x * z; });
    };
    EXPECT_EQ(hashOf(read[9]), hashOf(hill));
    EXPECT_NE(hashOf(saddle(0)), hashOf(saddle(0.1F)));
    EXPECT_NE(hashOf(read[0]), hashOf({read[0].box, read[0].surface}));
}

TEST(Slopes, AreWalkedBothWaysAtFullSpeedOnTheGroundAndStoodOnWithoutCreeping) {
    for (const float degrees : {3.0F, 14.0F, 30.0F, 45.0F}) {
        SCOPED_TRACE(degrees);
        const float gradient = std::tan(radians(degrees));
        Arena arena({bank(degrees, 20 * gradient)});
        for (const float heading : {1.0F, -1.0F}) {
            for (int tick = 0; tick < 2 * kSecond; ++tick) {
                arena.play(pressing({Button::Sprint}, {0.3F, heading}));
                ASSERT_TRUE(arena.player.grounded);
                const float rim = -2 - arena.player.position.z + kRadius;
                ASSERT_NEAR(arena.player.position.y, std::max(rim, 0.0F) * gradient, 3e-3);
            }
            EXPECT_GT(glm::length(arena.player.velocity), 4);
            arena.play({}, kSecond / 2);
            const vec3 rest = arena.player.position;
            arena.play({}, kSecond);
            EXPECT_EQ(arena.player.position, rest);
        }
    }
}

TEST(Slopes, TooSteepAreWallsFromBelowAndSlidesFromAbove) {
    for (const float degrees : {48.0F, 60.0F, 75.0F, 89.0F}) {
        SCOPED_TRACE(degrees);
        Arena arena({bank(degrees, 3)});
        for (int tick = 0; tick < 2 * kSecond; ++tick) {
            arena.play(pressing({}, {1, 1}));
            ASSERT_TRUE(arena.player.grounded);
            ASSERT_LT(arena.player.position.y, 0.01F);
        }
        EXPECT_NEAR(arena.player.velocity.x, arena.tuning.player.walkSpeed * std::sqrt(0.5F), 0.01);
        for (int tick = 0; tick < 4 * kSecond; ++tick) {
            arena.play(tick % 2 == 0 ? pressing({Button::Jump}, kForward) : pressing({}, kForward));
            ASSERT_LT(arena.player.position.y, kJumpHeight + 0.2F);
        }
        arena.player.position = {0, 2.1F, -2 - 2 / std::tan(radians(degrees)) + kRadius};
        arena.player.grounded = false;
        arena.player.velocity = vec3(0);
        EXPECT_LT(arena.playUntil(pressing({}, kForward), 3, [&] { return arena.player.grounded; }),
                  3);
        EXPECT_LT(arena.player.position.y, 0.2F);
    }
}

TEST(Slopes, ALowBankIsAStepHoweverSteep) {
    for (const float degrees : {50.0F, 70.0F, 89.0F}) {
        for (const float height : {0.4F, 0.6F}) {
            Arena arena({bank(degrees, height)});
            arena.play(pressing({}, {0, 0.3F}), 4 * kSecond);
            EXPECT_NEAR(arena.player.position.y, height < kStepHeight ? height : 0, 0.01F)
                << degrees;
        }
    }
}

TEST(Slopes, ARoadIsWalkedBothWaysWhileBrushingTheCliffBesideIt) {
    Arena arena({terrain(
        40, 0.5F, [](float x, float z) { return 5 - z / 4 + std::max(x - 1, 0.0F) * 2.5F; })});
    arena.player.position.y = 5.1F;
    for (const float heading : {1.0F, -1.0F}) {
        const float start = arena.player.position.z;
        for (int tick = 0; tick < 3 * kSecond; ++tick) {
            arena.play(pressing({}, {0.4F, heading}));
            ASSERT_TRUE(arena.player.grounded) << tick;
            ASSERT_NEAR(arena.player.position.y, 5.1F - arena.player.position.z / 4, 0.05F) << tick;
        }
        EXPECT_GT((start - arena.player.position.z) * heading, 10);
    }
}

TEST(Slopes, OneWedgedBetweenTwoCanJump) {
    Arena arena({terrain(8, 1, [](float x, float) { return 1 + 2 * std::abs(x); })});
    arena.player.position = {0.5F, 4, 0};
    arena.play({}, 2 * kSecond);
    EXPECT_TRUE(arena.player.grounded);
    EXPECT_NEAR(arena.player.position.y, 1 + 2 * kRadius, 0.2F);
}

/// The boxes' own arithmetic is the independent answer.
TEST(Triangles, OfBoxesAreWalkedAsTheBoxesAreEvenWhenAllIsTurned) {
    std::vector<Collider> boxes = {box({-9, 0, -20}, {-1, 6, 0}), box({-9, 4.1F, -9}, {9, 6, -7}),
                                   box({-1, 0, -20}, {3, 6, -12})};
    for (float tread = 1; tread <= 10; ++tread) {
        boxes.push_back(box({-1, 0, -20}, {3, tread * 0.2F, -1 - tread * 0.28F}));
    }
    const float yaw = 0.6F;
    std::vector<Collider> turned;
    for (const Collider& each : boxes) {
        turned.push_back(
            transformed(turned.size() % 2 == 0 ? asTriangles(each) : each, orientation(yaw)));
    }
    Arena plain(boxes);
    Arena other(turned);
    other.player.yaw = yaw;
    for (int tick = 0; tick < 7 * kSecond; ++tick) {
        Input input{.move = {-0.3F, tick < 4 * kSecond ? 1 : -1}};
        input.buttons.set(Button::Jump, tick == 115);
        plain.play(input);
        other.play(input);
        const vec3 expected = transformPoint(orientation(yaw), plain.player.position);
        ASSERT_LT(glm::distance(other.player.position, expected), 0.01F) << tick;
    }
}

TEST(Triangles, StopABodyAtAnySpeed) {
    const std::array<vec3, 3> corners = {{{-90, -50, -5}, {90, -50, -5}, {0, 90, -5}}};
    const Collider sheet = meshCollider(corners, std::array{0U, 1U, 2U}, SurfaceType::Metal);
    const Collision collision({sheet, transformed(sheet, orientation(0, -kPi / 2))});
    vec3 feet(0);
    vec3 velocity(0, 0, -3000);
    slide(collision, kStandingBody, kStepHeight, kTickSeconds, feet, velocity);
    EXPECT_NEAR(feet.z, -5 + kRadius, 2e-3);
    velocity.y = -3000;
    EXPECT_TRUE(drop(collision, kStandingBody, kWalkerGravity, 1, feet, velocity));
    EXPECT_NEAR(feet.y, -5, 1e-3);
}

TEST(Triangles, RandomInputNeverEntersOneAndIsNeverLeftHanging) {
    for (const std::uint32_t seed : {1U, 2U}) {
        Random random(seed);
        Level level = levelOf(rubble(random, 30, 6));
        const auto height = [](float x, float z) {
            return 1.6F * std::sin(x) * std::sin(0.8F * z);
        };
        level.colliders.push_back(terrain(14, 0.7F, height));
        level.extent = {{-6, -1, -6}, {6, 12, 6}};
        level.spawn.position.y = 6;
        std::vector<vec3> points;
        for (const Triangle& triangle :
             allTriangles({level.colliders.begin(), level.colliders.begin() + 30})) {
            std::ranges::copy(pointsOn(triangle, 0.2F), std::back_inserter(points));
        }
        Arena arena{World(level)};
        arena.tuning.player.fallDamage = 0;
        Input input;
        float travelled = 0;
        int airborne = 0;
        for (int tick = 0; tick < 100 * kSecond; ++tick) {
            if (random.chance(0.05F)) {
                input.move = random.direction();
                input.turn.x = random.spread(0.05F);
                input.buttons = Buttons(static_cast<std::uint8_t>(random.next()));
            }
            const vec3 before = arena.player.position;
            const bool wasGrounded = arena.player.grounded;
            arena.events.clear();
            arena.play(input);
            const vec3 feet = arena.player.position;
            travelled += glm::distance(before, feet);
            airborne = wasGrounded || arena.count(EventType::Jump) > 0 ? 0 : airborne + 1;
            ASSERT_LT(airborne, 4 * kSecond) << seed << " tick " << tick;
            ASSERT_GT(feet.y, height(feet.x, feet.z) - 0.2F) << seed << " tick " << tick;
            const Cylinder body = bodyOf(arena.player);
            ASSERT_TRUE(fits(arena.world.collision, body, feet)) << seed << " tick " << tick;
            ASSERT_FALSE(tick % 60 == 0 &&
                         std::ranges::any_of(points,
                                             [&](vec3 point) {
                                                 return point.y > feet.y + 0.01F &&
                                                        point.y < feet.y + body.height - 0.01F &&
                                                        levelDistance(point, feet) <
                                                            body.radius - 0.01F;
                                             }))
                << seed << " tick " << tick;
        }
        EXPECT_GT(travelled, 80) << seed;
    }
}

TEST(Moving, ADoorBlocksWhereItIsAndWhomItHitsIsShovedClearButNotThroughAWall) {
    const Collider leaf = box({-1, 0, -0.05F}, {1, 2, 0.05F});
    Collision collision({box({-9, -1, -9}, {9, 0, 9}), box({-9, 0, 0.5F}, {9, 3, 0.51F})});
    vec3 feet(0, 0, 0.1F);
    EXPECT_TRUE(fits(collision, kStandingBody, feet));
    collision.setMoving({transformed(leaf, orientation(0.1F))});
    EXPECT_FALSE(fits(collision, kStandingBody, feet));
    EXPECT_TRUE(shove(collision, kStandingBody, feet));
    EXPECT_TRUE(fits(collision, kStandingBody, feet));
    EXPECT_LT(feet.z, 0.5F);
}

}  // namespace
}  // namespace salt::shooter::sim
