#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

#include "common/cache/model/glb.hpp"
#include "common/core/json.hpp"
#include "tests/baker/kit/meshes.hpp"
#include "tests/baker/library/catalogue.hpp"
#include "tests/support/support.hpp"

namespace salt {
namespace {

using namespace geometry;
using namespace kinds::mesh;

Model build(const Prop& prop, const Value& given, std::uint32_t seed = 1) {
    Value params = resolve(prop.schema, given);
    params.set("grime", prop.grime);
    const PartList parts(seed);
    Random random(seed);
    prop.build(parts, params, random);
    return parts.toModel([](const std::string& name) { return Material{.name = name}; });
}

Model build(const std::string& name, const Value& given = Value::table(), std::uint32_t seed = 1) {
    const std::vector<Prop> props = test::propsIn("props");
    return build(*std::ranges::find(props, name, &Prop::name), given, seed);
}

/// Any value of each parameter; ends of ranges often, and small values more than large.
Value anyParams(const Schema& schema, Random& random) {
    Value given = Value::table();
    for (const Param& param : schema) {
        const auto number = [&] {
            const double share = std::clamp(random.range(-0.2F, 1.1F), 0.0F, 1.0F);
            return std::min(param.min + (param.max - param.min) * share * share, param.max);
        };
        if (param.type == Param::Type::Number) {
            given.set(param.name, number());
        } else if (param.type == Param::Type::Integer) {
            given.set(param.name, static_cast<int>(number()));
        } else if (param.type == Param::Type::Flag) {
            given.set(param.name, random.chance(0.5F));
        } else if (param.type == Param::Type::Choice) {
            given.set(param.name,
                      param.choices[random.below(static_cast<int>(param.choices.size()))]);
        } else if (param.type == Param::Type::Vector) {
            Value& list = given.set(param.name, Value::list());
            for (int component = 0; component < param.size; ++component) {
                list.push(number());
            }
        }
    }
    return given;
}

/// The share of the surface that is within a hand's breadth of a collider.
double shareEnclosed(const Model& model, const Mesh& mesh) {
    constexpr float kSlack = 0.15F;
    const std::size_t stride = 1 + mesh.triangleCount() / 1500;
    double total = 0;
    double enclosed = 0;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3 * stride) {
        vec3 middle(0);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            middle += mesh.vertices[mesh.indices[first + corner]].position / 3.0F;
        }
        const float area = glm::length(mesh.areaNormal(first));
        total += area;
        enclosed += test::isCovered(model.colliders, middle, kSlack) ? area : 0;
    }
    return enclosed / total;
}

void expectSound(const Model& model) {
    const Mesh mesh = test::trianglesOf(model);
    const test::Health health = test::healthOf(mesh);
    EXPECT_EQ(health.badVertices, 0);
    EXPECT_LT(health.backward, 0.002);
    EXPECT_LT(health.stretched, 0.03);
    EXPECT_LT(test::trianglesOf(model, kLodErrors.back()).triangleCount(), mesh.triangleCount());
    const Bounds drawn = mesh.bounds();
    for (const Collider& collider : model.colliders) {
        EXPECT_TRUE(test::isCovered({{drawn}}, collider.box.min, 0.2F));
        EXPECT_TRUE(test::isCovered({{drawn}}, collider.box.max, 0.2F));
    }
}

TEST(Props, AreSoundWithTheirDefaults) {
    // Litter is walked through, and the rest of these is overhead or no thicker than a cable.
    const std::vector<std::string> flimsy = {"debris", "floodlight", "light_mast", "ladder"};
    const std::string library =
        test::readText(test::sourcePath("baker/library/recipes/library/meshes.toml"));
    EXPECT_GE(test::propsIn("props").size(), 40U);
    for (const Prop& prop : test::propsIn("props")) {
        SCOPED_TRACE(prop.name);
        const Model model = build(prop, Value::table());
        expectSound(model);
        EXPECT_CONTAINS(library, "\n" + prop.name + " = ");
        if (std::ranges::count(flimsy, prop.name) == 0) {
            EXPECT_GT(shareEnclosed(model, test::trianglesOf(model)), 0.85);
        }
    }
}

TEST(Props, AreSoundWithAnyParameters) {
    const char* asked = std::getenv("SALT_PROP_ROUNDS");
    const auto rounds = static_cast<std::uint32_t>(asked != nullptr ? std::stoi(asked) : 2);
    for (const Prop& prop : test::propsIn("props")) {
        for (std::uint32_t round = 0; round < rounds; ++round) {
            Random random(deriveSeed(round, prop.name));
            const Value given = anyParams(prop.schema, random);
            SCOPED_TRACE(prop.name + " " + toJson(given));
            EXPECT_EQ(test::errorOf([&] { expectSound(build(prop, given, random.next())); }),
                      "no error");
        }
    }
}

TEST(Props, FollowTheirSeed) {
    for (const char* name : {"barrel", "tool_cart", "cartons"}) {
        const auto shapeAt = [&](std::uint32_t seed) {
            return test::trianglesOf(build(name, Value::table(), seed)).volume();
        };
        EXPECT_EQ(writeGlb(build(name)), writeGlb(build(name))) << name;
        EXPECT_NE(shapeAt(1), shapeAt(2)) << name;
    }
}

TEST(Props, AContainerHasItsIsoSizeAndCanBeEnteredWhenOpen) {
    const Model shut = build("container", Value::table({{"kind", "high_cube"}}));
    EXPECT_LT(glm::distance(boundsOf(shut).size(), vec3(2.438F, 2.896F, 12.192F)), 0.03F);
    EXPECT_TRUE(test::isCovered(shut.colliders, {0, 1, 0}));
    const Model open = build("container", Value::table({{"door_angle", 120}}));
    for (const float z : spreadEvenly(30, 7)) {
        EXPECT_FALSE(test::isCovered(open.colliders, {0, 1, z + 1.2F}, 0.35F)) << z;
    }
}

TEST(Props, StairsRiseInEvenStepsToTheirTop) {
    for (const float rise : {0.5F, 2.6F, 7.3F}) {
        const Model stairs = build("stairs", Value::table({{"rise", rise}, {"run", 1.5F * rise}}));
        float height = 0;
        for (const float along : spreadEvenly(200, 1.5F * rise - 0.01F)) {
            float floor = 0;
            for (const Collider& tread : stairs.colliders) {
                const bool under = test::isCovered({tread}, {0.5F, tread.box.max.y, -along}, 1e-4F);
                floor = under ? std::max(floor, tread.box.max.y) : floor;
            }
            ASSERT_GE(floor, height);
            ASSERT_LT(floor, height + 0.25F);
            height = floor;
        }
        EXPECT_NEAR(height, rise, 1e-3F);
    }
}

TEST(Props, MovingPartsAndLampsAreDeclared) {
    for (const auto& [name, node, motion] :
         {std::tuple("relay_cabinet", "lever", "lever"), std::tuple("wall_fan", "fan", "spin")}) {
        const Model model = build(name);
        const auto found = std::ranges::find(model.nodes, node, &Node::name);
        ASSERT_NE(found, model.nodes.end());
        EXPECT_FALSE(found->primitives.empty());
        EXPECT_EQ(found->extras["motion"].text(), motion);
    }
    const std::vector<Lamp> lamps = readLamps(build("light_mast").extras);
    ASSERT_EQ(lamps.size(), 1U);
    EXPECT_LT(lamps[0].direction.y, -0.5F);
    EXPECT_GT(lamps[0].range, lamps[0].position.y);
    EXPECT_TRUE(readLamps(build("floodlight", Value::table({{"intensity", 0}})).extras).empty());
}

}  // namespace
}  // namespace salt
