#include <gtest/gtest.h>

#include <map>

#include "runtime/shooter/sim/anatomy.hpp"
#include "runtime/shooter/view/actors/machines.hpp"
#include "tests/baker/kit/meshes.hpp"
#include "tests/runtime/shooter/view/fixtures.hpp"
#include "tests/support/support.hpp"

namespace salt::shooter::view::actors {
namespace {

using namespace geometry;

TEST(ActorModels, AreSoundAndWithinTheirBudgets) {
    const std::map<std::string, std::size_t> budgets = {
        {"rifle", 20000}, {"hands", 16000}, {"hound", 5500}, {"gull", 3500}};
    for (const auto& [name, budget] : budgets) {
        SCOPED_TRACE(name);
        const Model model = modelOf(name);
        const Mesh mesh = test::trianglesOf(model);
        const test::Health health = test::healthOf(mesh);
        EXPECT_EQ(health.badVertices, 0);
        EXPECT_LT(health.backward, 0.002);
        EXPECT_LT(health.stretched, 0.03);
        EXPECT_LT(mesh.triangleCount(), budget);
        EXPECT_LT(test::trianglesOf(model, 0.025F).triangleCount(), mesh.triangleCount() / 2);
    }
}

TEST(ActorModels, FillTheShapesThatBulletsMeet) {
    for (const Species species : {Species::Hound, Species::Gull}) {
        const std::string& name = speciesNames()[static_cast<int>(species)];
        SCOPED_TRACE(name);
        const Model model = modelOf(name);
        const Rig rig(model, name);
        const sim::Anatomy& anatomy = sim::anatomyOf(species);
        EXPECT_LT(glm::distance(rig.restPosition(rig.node("muzzle")), anatomy.muzzle), 0.01F);
        EXPECT_LT(glm::distance(rig.restPosition(rig.node("eye")), anatomy.eye.centre),
                  anatomy.eye.radius / 2);
        for (const Node& node : model.nodes) {
            for (const Primitive& primitive : node.primitives) {
                EXPECT_EQ(primitive.bones.size(), primitive.vertices.size());
            }
        }
        // Shots from all round, at points spread evenly over what is drawn.
        const Mesh mesh = test::trianglesOf(model);
        const sim::Enemy enemy{.id = 1, .species = species};
        Random random(2);
        float area = 0;
        float struck = 0;
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const vec3 way = random.direction();
            const float weight = glm::length(mesh.areaNormal(first));
            area += weight;
            struck += sim::castAt(enemy, mesh.vertices[mesh.indices[first]].position - way * 5.0F,
                                  way, 10)
                          ? weight
                          : 0;
        }
        EXPECT_GT(struck / area, 0.8F);
    }
}

TEST(ActorModels, OneWithoutTheRightNodesIsRefusedByName) {
    EXPECT_CONTAINS(test::errorOf([] { const Hound hound(rigOf("gull")); }),
                    "gull: has no node 'front_left_");
}

}  // namespace
}  // namespace salt::shooter::view::actors
