#include <fmt/core.h>

#include "baker/kit/geometry/collider_fit.hpp"
#include "baker/kit/geometry/extrusion.hpp"
#include "baker/kit/geometry/solids.hpp"
#include "common/cache/cache.hpp"
#include "common/cache/collision/body.hpp"
#include "common/cache/collision/legend.hpp"
#include "common/cache/level/load_level.hpp"
#include "common/cache/model/glb_layout.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/math/random.hpp"
#include "tests/baker/kinds/mesh/baking.hpp"

namespace salt {
namespace {

using namespace geometry;

constexpr Cylinder kPerson{0.35F, 1.8F};

/// Where a person ends up who walks on for some seconds.
vec3 walk(const Collision& collision, vec3 feet, vec3 pace, float seconds) {
    constexpr float kTick = 1.0F / 60;
    vec3 velocity(0);
    for (int tick = 0; tick < static_cast<int>(seconds / kTick); ++tick) {
        velocity = {pace.x, velocity.y, pace.z};
        slide(collision, kPerson, 0.4F, kTick, feet, velocity);
        drop(collision, kPerson, 20, kTick, feet, velocity);
    }
    return feet;
}

std::optional<float> heightAt(const Collision& collision, vec3 place) {
    const auto hit = collision.cast({place.x, 20, place.z}, {0, -1, 0}, 40, Ray::Body);
    return hit ? std::optional(hit->position.y) : std::nullopt;
}

class Colliders : public test::BakingMeshes {
  protected:
    /// A level with the mesh, placed by these keys.
    Level levelOf(const std::string& mesh, const std::string& placing) const {
        folder.write("pack.toml", "format = 1\n[mesh.thing]\n" + mesh +
                                      "\n[material.plain]\n[level]\nslab.material = 'plain'\n"
                                      "spawn.at = [18, 0, 18]\n[level.place.it]\nmesh = 'thing'\n" +
                                      placing);
        const test::Result result = run(folder, "saltbake build pack.toml -o cache --only level");
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_FALSE(test::contains(result.err, "warning")) << result.err;
        return loadLevel(Cache(folder / "cache"));
    }
};

/// 16 m long and 5 m tall, with arches 3 m wide and 3.5 m high at x = -5, 0 and 5.
std::string arcade() {
    std::string outline = "[-8, 0]";
    for (const float x : {-5.0F, 0.0F, 5.0F}) {
        outline += fmt::format(", [{}, 0]", x - 1.5F);
        for (int step = 0; step <= 12; ++step) {
            const float angle = kPi * static_cast<float>(step) / 12;
            outline +=
                fmt::format(", [{}, {}]", x - 1.5F * std::cos(angle), 2 + 1.5F * std::sin(angle));
        }
        outline += fmt::format(", [{}, 0]", x + 1.5F);
    }
    return "part.wall = {shape = 'extrusion', depth = 0.6, material = 'plain', outline = [" +
           outline + ", [8, 0], [8, 5], [-8, 5]]}";
}

TEST_F(Colliders, AWallsArchesAreWalkedShotAndSeenThroughHoweverItIsTurned) {
    for (const float yaw : {0.0F, 33.0F}) {
        const Level level = levelOf(arcade(), fmt::format("yaw = {}", yaw));
        const Collision collision(level.colliders);
        const auto at = [&](vec3 own) { return transformPoint(orientation(radians(yaw)), own); };
        for (const float x : {-5.0F, 0.0F, 5.0F}) {
            EXPECT_LT(
                glm::distance(walk(collision, at({x, 0, 3}), at({0, 0, -3}), 2), at({x, 0, -3})),
                0.1F);
            EXPECT_NEAR(
                glm::dot(walk(collision, at({x + 2.5F, 0, 3}), at({0, 0, -3}), 2), at({0, 0, 1})),
                0.3F + kPerson.radius, 0.02F);
        }
        Random random(1);
        for (int shot = 0; shot < 2000; ++shot) {
            const vec3 point = random.inBox({-7.9F, 0.05F, 0}, {7.9F, 4.9F, 0});
            const float x = point.x - 5 * glm::clamp(std::round(point.x / 5), -1.0F, 1.0F);
            const float intoWall = glm::length(vec2(x, std::max(point.y - 2, 0.0F))) - 1.5F;
            if (std::abs(intoWall) > 0.04F) {
                ASSERT_EQ(collision.isClear(at(point + vec3(0, 0, 2)), at(point - vec3(0, 0, 2))),
                          intoWall < 0);
            }
            for (const Occluder& occluder : level.occluders) {
                const vec3 own =
                    transformPoint(orientation(-occluder.yaw), at(point) - occluder.centre);
                ASSERT_TRUE(intoWall > 0 || std::abs(own.x) > occluder.size.x / 2 ||
                            std::abs(own.y) > occluder.size.y / 2);
            }
        }
        EXPECT_FALSE(level.occluders.empty());
        EXPECT_TRUE(level.indoors.empty());
    }
}

TEST_F(Colliders, TenStepsAreTenAndAreClimbed) {
    std::string outline = "[5, 0]";
    for (int step = 10; step > 0; --step) {
        outline += fmt::format(", [{}, {}], [{}, {}]", step == 10 ? 5 : 0.3 * step, 0.2 * step,
                               0.3 * (step - 1), 0.2 * step);
    }
    const std::string steps =
        "part.steps = {shape = 'extrusion', depth = 2, material = 'plain', outline = [" + outline +
        ", [0, 0]]}";
    const Collision collision(levelOf(steps, "yaw = -20").colliders);
    const auto at = [](vec3 own) { return transformPoint(orientation(radians(-20)), own); };
    for (const float step : spreadEvenly(10, 9)) {
        EXPECT_NEAR(heightAt(collision, at({0.3F * (step + 5), 0, 0})).value_or(0),
                    0.2F * (step + 5.5F), 1e-3F);
    }
    EXPECT_LT(glm::distance(walk(collision, at({-2, 0, 0}), at({3, 0, 0}), 2), at({4, 2, 0})),
              0.2F);
}

TEST_F(Colliders, ACopyKeepsItsShapeWhenTiltedStretchedAndMirrored) {
    const std::string ramp =
        "part.a = {shape = 'wedge', size = [2, 1, 4], at = [0, 0.5, 0], material = 'plain'}";
    const Level level = levelOf(ramp, "stretch = [1, 2, -1.5]\nyaw = 90");
    ASSERT_EQ(level.colliders.size(), 2U);
    EXPECT_EQ(kindOf(level.colliders[1]), ShapeKind::Slope);
    EXPECT_EQ(level.colliders[1].owner, "placement 'it'");
    for (const float x : {-2.5F, 0.0F, 2.9F}) {
        EXPECT_NEAR(heightAt(Collision(level.colliders), {x, 0, 0.5F}).value_or(0), 1 + x / 3,
                    1e-3F);
    }
    const Level tilted =
        levelOf("part.a = {shape = 'box', bevel = 0, material = 'plain'}", "roll = 45");
    ASSERT_EQ(tilted.colliders.size(), 2U);
    EXPECT_NEAR(heightAt(Collision(tilted.colliders), {0.5F, 0, 0}).value_or(0),
                std::sqrt(2.0F) - 0.5F, 1e-3F);
}

TEST_F(Colliders, AreChosenForAPartOrAMeshOrWrittenByHand) {
    const auto kindsOf = [&](const std::string& keys) {
        std::string kinds;
        for (const Collider& collider : baked(keys).colliders) {
            kinds += fmt::format("{} ", kColliderSwatches[static_cast<int>(kindOf(collider))].name);
        }
        return kinds;
    };
    const std::string parts = R"(
        part.a = {shape = 'sphere', material = 'plain'}
        part.b = {shape = 'sphere', material = 'plain', collider = 'box'}
        part.c = {shape = 'box', material = 'plain', collider = 'mesh'}
        part.d = {shape = 'box', material = 'plain', collider = 'none'}
        part.e = {shape = 'box', material = 'plain', collider = 'slope'}
        part.f = {shape = 'box', material = 'plain', turn = [10, 20, 30]}
        )";
    EXPECT_EQ(kindsOf(parts), "mesh box mesh slope box ");
    EXPECT_EQ(kindsOf(parts + "collider = 'box'"), "box ");
    EXPECT_EQ(kindsOf(parts + "collider = 'mesh'"), "mesh ");

    folder.write("a.lua", R"(function build(parts)
        parts:add(shape.box{}, {material = 'plain', collider = 'none'})
        parts:collider{shape = 'slope', size = {1, 2, 4}, at = {0, 1, 0}, turn = {-90, 0, 0}} end)");
    const std::string barrier =
        "barrier.a = {shape = 'slope', size = [1, 2, 4], at = [0, 1, 0], turn = [-90, 0, 0]}";
    for (const std::string& keys :
         {parts + "collider = 'none'\n" + barrier, std::string("script = 'a.lua'")}) {
        EXPECT_NEAR(heightAt(Collision(baked(keys).colliders), {1, 0, 0}).value_or(0), 1.5F, 1e-3F);
    }
}

TEST_F(Colliders, OfAModelSayWhenTheyAreCoarserThanAskedAndObeyTheirCells) {
    std::string text;
    const Mesh ball = sphere(5, 32);
    for (const std::uint32_t index : ball.indices) {
        const vec3 at = ball.vertices[index].position;
        text += fmt::format("v {} {} {}\n", at.x, at.y, at.z);
    }
    for (std::size_t first = 1; first < ball.indices.size(); first += 3) {
        text += fmt::format("f {} {} {}\n", first, first + 1, first + 2);
    }
    folder.write("a.obj", text);
    const std::string model = "model = 'a.obj'\nmaterial = 'plain'\n";
    EXPECT_FALSE(test::contains(bake(model).err, "strays"));
    EXPECT_CONTAINS(bake(model + "collider_triangles = 40").err, "to keep within 40 triangles");
    EXPECT_TRUE(baked(model + "collider_cells = 0").colliders.empty());
    EXPECT_EQ(baked(model + "collider_cells = 1").colliders.at(0).shape, nullptr);
}

TEST_F(Colliders, ATurnedTunnelIsOpenAndIndoorsAlongItsLength) {
    folder.write("a.glsl", R"(#include <solids.glsl>
        float solid(vec3 p) { return cut(box(p - vec3(0, 2, 0), vec3(6, 4, 16)), length(p.xy - vec2(0, 0.8)) - 2.0); })");
    const Level level = levelOf(
        "solid = 'a.glsl'\nmaterial = 'plain'\ncells = 40\nbounds = {min = [-4, 0, -9], max = [4, "
        "5, 9]}",
        "yaw = 45");
    const vec3 along = lookDirection(radians(45));
    EXPECT_LT(glm::distance(walk(Collision(level.colliders), along * -10.0F, along * 5.0F, 4),
                            along * 10.0F),
              0.2F);
    for (const float distance : spreadEvenly(7, 12)) {
        EXPECT_TRUE(level.isIndoors(along * distance + vec3(0, 1.6F, 0))) << distance;
    }
    EXPECT_FALSE(level.isIndoors({5, 1.6F, -5}));
    EXPECT_FALSE(level.isIndoors({0, 4.5F, 0}));
}

TEST_F(Colliders, ShowInASummaryADiffAndAnExport) {
    const std::string parts = R"(
        part.a = {shape = 'wedge', size = [2, 1, 4], turn = [30, 0, 0], material = 'plain'}
        part.b = {shape = 'cone', segments = 5, count = 2, step = [3, 0, 0], material = 'plain'}
        )";
    baked(parts);
    const std::string out =
        run(folder, R"(cp -r cache before; saltbake summary cache/meshes/thing.glb
        saltbake export cache mesh/thing -o thing.glb)")
            .out;
    EXPECT_CONTAINS(out, "colliders: 1 slope, 2 meshes of 20 triangles");
    const Value nodes = parseJson(jsonOfGlb(mapFile(folder / "thing.glb"), ""), "")["nodes"];
    const auto named = [&](const char* name) {
        return *std::ranges::find(nodes.items(), Value(name),
                                  [](const Value& node) { return node["name"]; });
    };
    EXPECT_EQ(named("collider.concrete.1")["extras"]["collider"].text(), "slope");
    EXPECT_NEAR(named("collider.concrete.1")["matrix"].items()[8].number(), 1, 1e-3F);
    EXPECT_EQ(named("collider.concrete.3")["extras"]["triangles"].integer(), 0);
    EXPECT_EQ(named("colliders")["extras"]["triangles"].items().at(0)["indices"].items().size(),
              30U);

    baked(parts + "collider = 'box'");
    const test::Result diff = run(folder, "saltbake diff before cache --max-distance 0.01");
    EXPECT_EQ(diff.status, 1);
    EXPECT_CONTAINS(diff.out, "the same shape; colliders moved up to");
}

TEST(Fitting, FindsBoxesAndWedgesHoweverTheyLieAndFillsNoHole) {
    Random random(3);
    for (int round = 0; round < 40; ++round) {
        const vec3 size = random.inBox(vec3(0.5F), vec3(8));
        const vec3 angles = random.inBox(vec3(-kPi), vec3(kPi));
        const auto fitted = [&](const Mesh& mesh) {
            const Mesh placed =
                transformed(mesh, translation(size) * orientation(angles.x, angles.y, angles.z));
            const std::vector<Collider> colliders = fitColliders(placed, {}).colliders;
            EXPECT_EQ(colliders.size(), 1U);
            for (const MeshVertex& vertex : placed.vertices) {
                EXPECT_LT(distanceToSurface(colliders.at(0), vertex.position, 1),
                          kColliderTolerance);
            }
            return kindOf(colliders.at(0));
        };
        EXPECT_EQ(fitted(chamferBox(size, 0.02F)), ShapeKind::Box);
        EXPECT_EQ(fitted(extrude({{0, 0}, {size.x, 0}, {0, size.y}}, size.z)), ShapeKind::Slope);
        EXPECT_EQ(fitted(extrude(rectangle(size), 0.02F, {.holes = {rectangle(vec2(0.1F))}})),
                  ShapeKind::Triangles);
        Mesh room = box(size + 0.2F);
        room.append(flipped(box(size)));
        EXPECT_EQ(fitted(room), ShapeKind::Triangles);
    }
}

TEST(Fitting, KeepsFewerTrianglesWithinItsTolerance) {
    const Mesh ball = sphere(2, 96);
    for (const float tolerance : {0.02F, 0.1F}) {
        const Collider fitted = fitColliders(ball, {.tolerance = tolerance}).colliders.at(0);
        EXPECT_LT(fitted.shape->mesh->size(), ball.triangleCount() / 3);
        const Collision collision({fitted});
        Random random(5);
        for (int ray = 0; ray < 2000; ++ray) {
            const auto hit = collision.cast(vec3(0), random.direction(), 3);
            ASSERT_NEAR(hit ? hit->distance : 0, 2, 1.1F * tolerance);
        }
    }
}

}  // namespace
}  // namespace salt
