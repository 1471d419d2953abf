#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "baker/kinds/level/boxes.hpp"
#include "common/cache/model/glb.hpp"
#include "common/core/json.hpp"
#include "common/math/random.hpp"
#include "tests/baker/kinds/levels.hpp"
#include "tests/baker/kit/meshes.hpp"
#include "tests/support/support.hpp"

namespace salt {
namespace {

using namespace kinds::level;

using test::levelFrom;

#define EXPECT_AT(actual, ...) EXPECT_LT(glm::distance(actual, vec3(__VA_ARGS__)), 2e-3F)

std::string errorIn(const std::string& toml) {
    return test::errorOf([&] { levelFrom(toml); });
}

bool inside(vec3 point, const Bounds& box) {
    return glm::clamp(point, box.min, box.max) == point;
}

std::vector<const Node*> nodesOf(const Model& model, NodeRole role) {
    std::vector<const Node*> nodes;
    for (const Node& node : model.nodes) {
        if (readNodeRole(node.extras) == role) {
            nodes.push_back(&node);
        }
    }
    return nodes;
}

TEST(Placing, AQuarterTurnStaysOneExactBox) {
    const Collider collider =
        levelFrom("place.a = {mesh = 'long', yaw = 90}").level.colliders.at(1);
    EXPECT_EQ(collider.shape, nullptr);
    EXPECT_EQ(collider.box.min, vec3(-6, 0, -1));
    EXPECT_EQ(collider.box.max, vec3(6, 2, 1));
}

TEST(Placing, DropsOntoTheTrueShapeAndThroughItsOpenings) {
    const AssembledLevel built = levelFrom(R"(
        barrier.ramp = {min = [-12, 0, -4], max = [-8, 4, 4], shape = "slope"}
        place.a = {mesh = "ring", at = [5, 0, 0]}
        place.b = {mesh = "cube", at = [-10, 9, 1], drop = true}
        place.c = {mesh = "cube", at = [5, 9, 0], drop = true}
        place.d = {mesh = "cube", at = [7.5, 9, 0], drop = true}
        place.e = {mesh = "long", at = [0, 0, 12], yaw = 45}
        place.f = {mesh = "cube", at = [3, 9, 9], drop = true}
        place.g = {mesh = "ring", at = [5, 19, 0.1], drop = true})");
    std::map<std::string, float> heights;
    for (const Placement& placement : built.level.placements) {
        heights[placement.name] = placement.position.y;
    }
    EXPECT_NEAR(heights["b"], 1.75F, 2e-3F);
    EXPECT_NEAR(heights["c"], 0, 2e-3F);
    EXPECT_NEAR(heights["d"], 2, 2e-3F);
    EXPECT_NEAR(heights["f"], 0, 2e-3F);
    EXPECT_NEAR(heights["g"], 3, 2e-3F);
    EXPECT_EQ(built.warnings, std::vector<std::string>());
}

TEST(Placing, ScattersAndChecksByTheTrueShape) {
    const std::string ring = "place.a = {mesh = 'ring'}\nplace.b = ";
    const AssembledLevel built =
        levelFrom(ring + "{mesh = 'cube', scale = 0.3, count = 12, scatter = [2.1, 2.1]}");
    ASSERT_EQ(built.level.placements.size(), 13U);
    for (const Placement& placement : built.level.placements) {
        EXPECT_LT(glm::length(placement.position), 1.85F);
    }
    const auto warningOf = [&](const std::string& second) {
        const std::vector<std::string> warnings = levelFrom(ring + second).warnings;
        return warnings.empty() ? "" : warnings.front();
    };
    EXPECT_EQ(warningOf("{mesh = 'cube'}"), "");
    EXPECT_CONTAINS(warningOf("{mesh = 'cube', at = [0, 2, 0]}"), "floats");
    EXPECT_CONTAINS(warningOf("{mesh = 'cube', at = [1.7, 0, 0]}"), "overlaps");
    EXPECT_CONTAINS(warningOf("{mesh = 'cube', at = [2.5, 0.5, 0], scale = 0.3}"), "overlaps");
    EXPECT_CONTAINS(warningOf("{mesh = 'ring'}"), "overlaps");
}

TEST(BoxIndex, AgreesWithLookingAtEveryBox) {
    Random random(9);
    const auto randomBox = [&](float largest) {
        const vec3 corner = random.inBox(vec3(-40), vec3(40));
        return Bounds{corner, corner + random.inBox(vec3(0), vec3(largest))};
    };
    BoxIndex index;
    constexpr std::size_t kBoxes = 300;
    for (std::size_t box = 0; box < kBoxes; ++box) {
        index.add(randomBox(box % 50 == 0 ? 400 : 15));
    }
    for (int trial = 0; trial < 100; ++trial) {
        const Bounds region = randomBox(trial % 10 == 0 ? 400 : 20);
        std::vector<std::size_t> expected;
        for (std::size_t box = 0; box < kBoxes; ++box) {
            if (overlaps(index[box], region)) {
                expected.push_back(box);
            }
        }
        EXPECT_EQ(index.overlapping(region), expected);
        EXPECT_EQ(index.isFree(region), expected.empty());
    }
}

TEST(Placing, AHeapOfDroppedCopiesIsATower) {
    const AssembledLevel built =
        levelFrom("place.a = {mesh = 'cube', at = [3.9, 900, 0], count = 600, drop = true}");
    ASSERT_EQ(built.level.placements.size(), 600U);
    for (int copy = 0; copy < 600; ++copy) {
        EXPECT_AT(built.level.placements[copy].position, 3.9F, copy, 0);
    }
    EXPECT_TRUE(built.warnings.empty());
}

TEST(Placing, RowsAndStacksFollowTheirSteps) {
    const AssembledLevel built = levelFrom(R"([place.a]
        mesh = "cube"
        at = [1, 0, 2]
        count = 2
        step = [3, 0, 0]
        rows = 2
        row_step = [0, 0, -5]
        stack = [2, 0, 1])");
    const std::vector<Placement>& placed = built.level.placements;
    ASSERT_EQ(placed.size(), 5U);
    EXPECT_AT(placed[0].position, 1, 0, 2);
    EXPECT_AT(placed[1].position, 1, 1, 2);
    EXPECT_AT(placed[2].position, 1, 0, -3);
    EXPECT_AT(placed[4].position, 4, 1, -3);
    EXPECT_EQ(placed[4].name, "a.5");
    EXPECT_EQ(built.level.colliders.size(), 6U);
    EXPECT_TRUE(built.warnings.empty());
}

TEST(Placing, JitterFollowsTheSeedAndIgnoresOtherPlacements) {
    const std::string own = "place.m = {mesh = 'cube', jitter = 0.5, yaw_jitter = 10}\n";
    const std::string other = "place.a = {mesh = 'cube', at = [9, 0, 9], jitter = 1}";
    const Placement alone = levelFrom(own).level.placements.back();
    EXPECT_EQ(levelFrom(own + other).level.placements.back().position, alone.position);
    EXPECT_NE(levelFrom(own, 2).level.placements.back().position, alone.position);
    EXPECT_TRUE(inside(alone.position, {{-0.5F, 0, -0.5F}, {0.5F, 0, 0.5F}}));
    EXPECT_LE(std::abs(alone.yaw), radians(10));
}

TEST(Placing, ScatterFindsFreeGroundOrSaysThatThereIsNone) {
    const std::string wall = "place.z = {mesh = 'long'}\n";
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        const AssembledLevel built = levelFrom(
            wall + "place.a = {mesh = 'cube', count = 8, scatter = [5, 5], yaw_jitter = 90}", seed);
        EXPECT_EQ(built.level.placements.size(), 9U);
        EXPECT_EQ(built.warnings, std::vector<std::string>());
    }
    const AssembledLevel full = levelFrom(wall + "place.a = {mesh = 'cube', scatter = [1, 1]}");
    ASSERT_EQ(full.warnings.size(), 1U);
    EXPECT_CONTAINS(full.warnings[0], "'a' found no free spot");
}

TEST(Placing, DroppedAndTiltedCopiesComeToRest) {
    const AssembledLevel built = levelFrom(R"(
        place.a = {mesh = "cube", at = [0, 7, 0], drop = true}
        place.b = {mesh = "long"}
        place.c = {mesh = "cube", at = [8, 0, 0], roll = 45})");
    EXPECT_AT(built.level.placements[2].position, 0, 2, 0);
    EXPECT_NEAR(built.level.placements[1].position.y, std::sqrt(0.125F), 1e-4F);
    EXPECT_TRUE(built.warnings.empty());
}

TEST(Placing, PresetsSupplyOnlyTheKeysThatAreLacking) {
    const Level level = levelFrom(R"(
        preset.base = {mesh = "long", at = [1, 0, 0], yaw = 10}
        preset.small = {like = "base", mesh = "cube", flip = 1}
        place.a = {like = "small", at = [5, 0, 0]})")
                            .level;
    EXPECT_EQ(level.placements.at(0).mesh, "cube");
    EXPECT_AT(level.placements[0].position, 5, 0, 0);
    EXPECT_FLOAT_EQ(level.placements[0].yaw, radians(190));
    EXPECT_CONTAINS(errorIn("preset.box = {}\nplace.a = {like = 'bax'}"),
                    ":2: unknown preset 'bax'");
    EXPECT_CONTAINS(errorIn("preset.a.like = 'b'\npreset.b.like = 'a'"), "in a circle");
    EXPECT_CONTAINS(errorIn("\npreset.unused = {yaww = 1}"), ":2: unknown key 'yaww'");
}

TEST(Occluders, LieOnlyWhereALargeMeshFillsItsCollider) {
    const Level level = levelFrom(R"(
        place.a = {mesh = "long", at = [9, 0, 0], yaw = 30}
        place.b = {mesh = "screen", at = [0, 0, 10], yaw = 90}
        place.c = {mesh = "cube"}
        place.d = {mesh = "long", at = [-9, 0, 0], roll = 20})")
                            .level;
    ASSERT_EQ(level.occluders.size(), 2U);
    EXPECT_AT(level.occluders[0].centre, 9, 1, 0);
    EXPECT_AT(level.occluders[0].size, 1.8F, 2, 11.8F);
    EXPECT_FLOAT_EQ(level.occluders[0].yaw, radians(30));
    EXPECT_AT(level.occluders[1].centre, 0, 1.5F, 12);
    EXPECT_AT(level.occluders[1].size, 4, 3, 0);
}

TEST(Checks, NameWhatFloatsAndWhatOverlaps) {
    const AssembledLevel built = levelFrom(R"(
        place.a = {mesh = "cube", at = [5, 0.3, 0]}
        place.b = {mesh = "cube"}
        place.c = {mesh = "cube", at = [0.75, 0, 0]}
        place.d = {mesh = "cube", at = [0, 0.5, 0], attached = true}
        place.e = {mesh = "long", at = [-10, 0, 0], yaw = 45, count = 2, step = [2.85, 0, 0]})");
    ASSERT_EQ(built.warnings.size(), 2U);
    EXPECT_CONTAINS(built.warnings[0], "'a' at [5.0, 0.3, 0.0] floats");
    EXPECT_CONTAINS(built.warnings[1], "overlaps 'c' at [0.8, 0.0, 0.0] by 0.25 m");
}

TEST(Instances, EachCopyIsANamedNodeOfOneMeshWithItsOwnPlaceAndLivery) {
    const Model model = readGlb(writeGlb(levelFrom(R"(
        place.a = {mesh = "cube", at = [1, 0, 1], paint = "#ff8000"}
        place.b = {mesh = "cube", at = [4, 0, 1], yaw = 90, stretch = [-2, 3, 1]}
        place.c = {mesh = "cube", at = [7, 0, 1], shadow = false})")
                                             .model),
                                "level.glb");
    const std::vector<const Node*> copies = nodesOf(model, NodeRole::Static);
    ASSERT_EQ(copies.size(), 3U);
    for (const Node* copy : copies) {
        EXPECT_EQ(copy->mesh, "cube");
        ASSERT_EQ(copy->primitives.size(), 1U);
        EXPECT_EQ(copy->primitives[0].vertices.data(), copies[0]->primitives[0].vertices.data());
        EXPECT_EQ(copy->primitives[0].castsShadow, copy->name != "c");
        EXPECT_TRUE(copy->primitives[0].paintable);
    }
    EXPECT_EQ(copies[0]->livery.paint, (std::array<std::uint8_t, 3>{255, 128, 0}));
    EXPECT_FALSE(copies[1]->livery.paint);
    EXPECT_NE(copies[0]->livery.textureShift, copies[1]->livery.textureShift);
    EXPECT_AT(transformPoint(copies[1]->transform, {0.5F, 1, 0.5F}), 4.5F, 3, 2);
}

TEST(Instances, KeepsThePropsLevelsOfDetail) {
    const Model model = levelFrom("place.a = {mesh = 'ball', count = 3, step = [2, 0, 0]}").model;
    const Primitive& balls = nodesOf(model, NodeRole::Static).at(0)->primitives.at(0);
    ASSERT_FALSE(balls.lods.empty());
    EXPECT_LT(balls.lods.back().indices.size() * 4, balls.indices.size());
}

TEST(Instances, CoarsensOnlyTheCopiesThatAskForIt) {
    const auto indicesWith = [](const std::string& keys) {
        const Model model = levelFrom("place.a = {mesh = 'ball', " + keys + "}").model;
        std::size_t count = 0;
        for (const Node* copy : nodesOf(model, NodeRole::Static)) {
            count += copy->primitives.at(0).indices.size();
        }
        return count;
    };
    const std::size_t fine = indicesWith("coarsen = 0");
    const std::size_t coarse = indicesWith("coarsen = 0.025");
    EXPECT_LT(coarse * 2, fine);
    EXPECT_EQ(indicesWith("stack = 3, coarsen_above = 0.025"), fine + 2 * coarse);
}

TEST(Instances, MoversAndLampsTurnWithTheirProp) {
    const AssembledLevel built = levelFrom(R"(
        place.boat = {mesh = "cube", at = [9, -2, 9], afloat = true}
        place.mast = {mesh = "post", at = [4, 0, 0], yaw = 90, lamps = 2})");
    ASSERT_EQ(built.level.lamps.size(), 1U);
    EXPECT_AT(built.level.lamps[0].position, 5, 3, 0);
    EXPECT_AT(built.level.lamps[0].direction, 1, 0, 0);
    EXPECT_EQ(built.level.lamps[0].intensity, 20);

    ASSERT_EQ(built.level.movers.size(), 2U);
    EXPECT_EQ(built.level.movers[0].motion, Motion::Float);
    const Node& vane = *nodesOf(built.model, NodeRole::Mover).at(1);
    EXPECT_EQ(vane.name, built.level.movers[1].node);
    EXPECT_AT(vec3(vane.transform[3]), 4, 3, 0);
    EXPECT_AT(vane.primitives.at(0).bounds.max, 0.5F, 0.05F, 0.05F);
}

TEST(Slab, FacesUpAndCoversItsRectangle) {
    const Model model = levelFrom("slab = {min = [-30, -5], max = [40, 45], height = 1}").model;
    const Primitive& top = nodesOf(model, NodeRole::Ground).at(0)->primitives.at(0);
    vec3 area(0);
    for (std::size_t first = 0; first < top.indices.size(); first += 3) {
        const auto corner = [&](int at) { return top.vertices[top.indices[first + at]].position; };
        area += glm::cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0F;
    }
    EXPECT_NEAR(area.y, 70 * 50, 0.01F);
    EXPECT_AT(top.bounds.min, -30, 1, -5);
}

TEST(Cameras, LookAtTheirTarget) {
    const Level level = levelFrom("camera.lane = {at = [1, 2, 3], look_at = [4, 6, 3]}").level;
    const LevelCamera& lane = level.camera("lane");
    EXPECT_AT(lookDirection(lane.yaw, lane.pitch), 0.6F, 0.8F, 0);
    EXPECT_CONTAINS(test::errorOf([&] { level.camera("lame"); }), "did you mean 'lane'");
}

TEST(Mistakes, AreRefusedWithTheirLine) {
    EXPECT_CONTAINS(errorIn("\nplace.a = {mesh = 'cube', yaww = 1}"), ":2: unknown key 'yaww'");
    EXPECT_CONTAINS(errorIn("place.a = {mesh = []}"), ":1: 'mesh' is an empty list");
    EXPECT_CONTAINS(errorIn("place.a = {mesh = 'cube', marker = 'x'}"), ":1: unknown marker 'x'");
    EXPECT_CONTAINS(errorIn("extent = {min = [30, 0, 0]}"), ":1: 'min' must be below 'max'");
    EXPECT_CONTAINS(errorIn("spawn.at = [99, 0, 0]"), ":1: the spawn lies outside");
    EXPECT_CONTAINS(errorIn("place.a = {mesh = 'cube', count = 1000, rows = 1000}"),
                    ":1: 'a' takes the level over its limit of 50000 copies");
}

TEST(Mistakes, TooManyTrianglesAreRefusedAtThePlaceThatAddsThem) {
    const std::size_t each = test::trianglesOf(test::testShapes().at("ball").model).triangleCount();
    const auto arranging = [](std::size_t copies) {
        const std::string toml = fmt::format(
            "place.a = {{mesh = 'ball', count = 1000, rows = {}}}\n"
            "place.b = {{mesh = 'ball', count = {}}}",
            copies / 1000, copies % 1000);
        const Value level = resolveLevel(parseToml(toml, "level.toml"));
        return arrange(level["place"], test::testShapes(), {}, 1).copies.size();
    };
    const std::size_t most = 20'000'000 / each;
    EXPECT_EQ(arranging(most), most);
    EXPECT_CONTAINS(test::errorOf([&] { arranging(most + 1); }),
                    ":2: 'b' takes the level over its limit of 20000000 triangles");
}

Value everything() {
    return toValue(levelFrom(R"(sea.level = -3
        place.mast = {mesh = "post", yaw = 30, shore = true}
        place.box = {mesh = "long", at = [9, 0, 0]}
        camera.lane = {at = [1, 2, 3], look_at = [0, 0, 0], travel = [1, 0, 0]}
        marker.out = {kind = "exit", at = [2, 0, 2], yaw = 10}
        indoors.hall = {min = [0, 0, 0], max = [5, 4, 5]}
        roof_hole.gap = {min = [1, 0, 1], max = [2, 4, 2]})")
                       .level);
}

TEST(LevelFile, ReadsBackWhatWasWritten) {
    const std::string text = toIndentedJson(everything());
    const Level level = readLevel(parseJson(text, "level.json"));
    EXPECT_EQ(toIndentedJson(toValue(level)), text);
    EXPECT_EQ(level.sea->shores.size(), 2U);
    EXPECT_EQ(level.findMarker("out")->kind, "exit");
    EXPECT_TRUE(level.isIndoors({4, 1, 4}));
    EXPECT_FALSE(level.isIndoors({4, 5, 4}));
}

TEST(LevelFile, RefusesANewerOrDamagedOne) {
    const auto errorWith = [](std::string_view key, const Value& value) {
        Value document = everything();
        document.set(key, value);
        const std::string text = toJson(document);
        return test::errorOf([&] { readLevel(parseJson(text, "level.json")); });
    };
    EXPECT_CONTAINS(errorWith("format", 2), "format 2");
    EXPECT_CONTAINS(errorWith("colliders", 3), "level.json: expected a list");
    EXPECT_CONTAINS(errorWith("extent", Value::table({{"min", vec3(1)}, {"max", vec3(0)}})),
                    "min lies beyond its max");
}

}  // namespace
}  // namespace salt
