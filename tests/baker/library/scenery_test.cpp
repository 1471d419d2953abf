#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/baker/kinds/levels.hpp"
#include "tests/baker/kit/meshes.hpp"
#include "tests/baker/library/catalogue.hpp"

namespace salt {
namespace {

using namespace geometry;
using namespace kinds::mesh;

Model build(const std::string& name, const std::string& toml = "", std::uint32_t seed = 1) {
    const std::vector<Prop> props = test::propsIn("scenery");
    const Prop& prop = *std::ranges::find(props, name, &Prop::name);
    const PartList parts(seed);
    Random random(seed);
    prop.build(parts, resolve(prop.schema, parseToml(toml, name)), random);
    return parts.toModel(test::plainMaterial);
}

/// Each of its numbers at one end of its range, by the toss of a coin, but no length over 300.
std::string extremesOf(const Prop& prop, Random& random) {
    std::string toml;
    for (const Param& param : prop.schema) {
        const double end = random.chance(0.5F) ? param.min : std::min(param.max, 300.0);
        if (param.type == Param::Type::Number && prop.name != "warehouse") {
            toml += fmt::format("{} = {:.3f}\n", param.name, end);
        } else if (param.type == Param::Type::Integer) {
            toml += fmt::format("{} = {:.0f}\n", param.name, end);
        }
    }
    return toml;
}

TEST(Backdrop, EveryPropIsFiniteAndFacesOutward) {
    Random random(8);
    ASSERT_FALSE(test::propsIn("scenery").empty());
    for (const Prop& prop : test::propsIn("scenery")) {
        for (const std::string& toml : {std::string(), extremesOf(prop, random)}) {
            SCOPED_TRACE(prop.name + "\n" + toml);
            const test::Health health =
                test::healthOf(test::trianglesOf(build(prop.name, toml, random.next())));
            EXPECT_EQ(health.badVertices, 0);
            EXPECT_LT(health.backward, 0.002);
        }
    }
}

TEST(Backdrop, AFarCraneKeepsTheOutlineInOneMaterial) {
    const Model near = build("gantry_crane");
    const Model far = build("gantry_crane", "far = true");
    EXPECT_EQ(far.materials.size(), 1U);
    EXPECT_LT(test::trianglesOf(far).triangleCount() * 8, test::trianglesOf(near).triangleCount());
    EXPECT_LT(glm::distance(boundsOf(far).size(), boundsOf(near).size()), 5);
    EXPECT_EQ(near.nodes.back().name, "spreader");
}

TEST(Backdrop, TwelveBirdsShareOneMesh) {
    const Model flock = build("birds");
    ASSERT_EQ(flock.nodes.back().primitives.size(), 1U);
    std::set<float> numbers;
    for (const Vertex& vertex : flock.nodes.back().primitives[0].vertices) {
        numbers.insert(vertex.uv.x);
    }
    EXPECT_EQ(numbers.size(), 12U);
}

TEST(Backdrop, FarLightsAreOctahedraThatCarryTheirTiming) {
    const Model model = build("far_lights", "count = 30\nblinking = 1");
    ASSERT_EQ(model.nodes.back().primitives.size(), 1U);
    const Primitive& batch = model.nodes.back().primitives[0];
    EXPECT_EQ(batch.indices.size(), 30 * 8 * 3U);
    std::set<float> timings;
    for (const Vertex& vertex : batch.vertices) {
        EXPECT_GT(vertex.uv.x, 1);
        EXPECT_LT(vertex.uv.y, 100);
        timings.insert(vertex.uv.y);
    }
    EXPECT_EQ(timings.size(), 30U);
}

TEST(Backdrop, TheWarehouseRoofIsOpenExactlyOverItsHoles) {
    const Model shed = build("warehouse", "holes = 6");
    const std::vector<Value>& holes = shed.extras["roof_holes"].items();
    ASSERT_EQ(holes.size(), 6U);
    Random random(2);
    for (int drop = 0; drop < 300; ++drop) {
        const vec3 at = random.inBox({-10, 1, -14}, {10, 1, 14});
        const auto spans = [&](vec3 low, vec3 high) {
            return low.x < at.x && at.x < high.x && low.z < at.z && at.z < high.z;
        };
        const bool open = std::ranges::any_of(holes, [&](const Value& hole) {
            return spans(hole["min"].vec3(), hole["max"].vec3());
        });
        const bool roofed = std::ranges::any_of(shed.colliders, [&](const Collider& collider) {
            return spans(collider.box.min, collider.box.max);
        });
        EXPECT_NE(open, roofed);
    }
}

}  // namespace
}  // namespace salt
