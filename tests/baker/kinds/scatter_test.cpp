#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "common/cache/model/sway.hpp"
#include "common/core/json.hpp"
#include "tests/baker/kinds/levels.hpp"
#include "tests/baker/kinds/mesh/baking.hpp"

namespace salt::test {
namespace {

constexpr const char* kField = "extent = { min = [-40, -2, -40], max = [40, 9, 40] }\n";

std::vector<ScatterCopy> copiesOf(const AssembledLevel& built, const std::string& name) {
    std::vector<ScatterCopy> copies;
    for (const ScatterKind& kind : readScatter(writeScatter(built.strewn.scatter), "scatter")) {
        for (const std::vector<ScatterCopy>& patch : kind.patches) {
            copies.insert(copies.end(), patch.begin(),
                          kind.scatter == name ? patch.end() : patch.begin());
        }
    }
    return copies;
}

std::set<std::pair<float, float>> placesOf(const std::string& toml, std::uint32_t seed = 1) {
    std::set<std::pair<float, float>> places;
    for (const ScatterCopy& copy : copiesOf(levelFrom(kField + toml, seed), "a")) {
        places.emplace(copy.position.x, copy.position.z);
    }
    return places;
}

TEST(Scatter, HasItsDensityHoweverItClumps) {
    const auto spreadOf = [](const char* clump) {
        std::map<std::pair<int, int>, double> counts;
        const auto places =
            placesOf(fmt::format("scatter.a = {{ mesh = 'ball', density = 2, scale = [0.1, 0.1], "
                                 "clump = {}, clump_size = 3 }}",
                                 clump));
        EXPECT_NEAR(static_cast<double>(places.size()), 2 * 80 * 80, 1100) << clump;
        for (const auto& [x, z] : places) {
            ++counts[{std::floor(x), std::floor(z)}];
        }
        return 1 - static_cast<double>(counts.size()) / (80 * 80);
    };
    // By Poisson's law, this share of the square metres is empty.
    EXPECT_NEAR(spreadOf("0"), std::exp(-2.0), 0.02);
    EXPECT_GT(spreadOf("1"), 0.35);
}

TEST(Scatter, MovesForNothingButItsSeed) {
    const std::string a = "scatter.a = { mesh = 'ball', density = 0.1 }\n";
    const auto places = placesOf(a);
    EXPECT_EQ(placesOf("scatter.b = { mesh = 'cube', density = 0.2 }\n" + a), places);
    EXPECT_NE(placesOf(a, 2), places);
    for (const std::string& fewer :
         {std::string("scatter.a = { mesh = 'ball', density = 0.04 }"),
          std::string("scatter.a = { mesh = 'ball', density = 0.1, min = [-13, 5] }"),
          a + "place.wall = { mesh = 'long', at = [9, 0, 0], scale = 3 }"}) {
        const auto subset = placesOf(fewer);
        EXPECT_TRUE(std::ranges::includes(places, subset)) << fewer;
        EXPECT_LT(subset.size(), places.size()) << fewer;
        EXPECT_GT(subset.size(), places.size() / 5) << fewer;
    }
}

TEST(Scatter, KeepsClearOfWhatIsThere) {
    const AssembledLevel built = levelFrom(R"(
        slab = { min = [-10, -10], max = [10, 30] }
        place.wall = { mesh = 'long', at = [5, 0, 0], yaw = 45 }
        place.bridge = { mesh = 'long', at = [-6, 2, 0], attached = true }
        marker.exit = { kind = 'exit', at = [0, 0, 12], radius = 2 }
        indoors.hut = { min = [4, 0, 14], max = [9, 3, 19] }
        spawn.at = [-5, 0, 15]
        scatter.a = { mesh = 'ball', density = 12, clump = 0, scale = [0.2, 0.2] }
        scatter.tall = { mesh = 'post', density = 3, clump = 0, scale = [1, 1], solid = false })");
    const auto count = [&](const char* name, auto isThere) {
        return std::ranges::count_if(copiesOf(built, name), [&](const ScatterCopy& copy) {
            return isThere(copy.position.x, copy.position.z);
        });
    };
    const auto besideWall = [](float least, float most) {
        return [=](float x, float z) {
            const float across = std::abs(x - 5 - z) / std::sqrt(2.0F);
            return across >= least && across < most && std::abs(x - 5 + z) < 8;
        };
    };
    EXPECT_EQ(count("a", besideWall(0, 1.03F)), 0);
    EXPECT_GT(count("a", besideWall(1.1F, 1.5F)), 50);
    const auto underBridge = [](float x, float z) {
        return std::abs(x + 6) < 1 && std::abs(z) < 6;
    };
    EXPECT_GT(count("a", underBridge), 200);
    EXPECT_EQ(count("tall", underBridge), 0);
    EXPECT_GT(count("tall", [](float, float) { return true; }), 1000);
    EXPECT_EQ(count("a", [](float x, float z) { return std::hypot(x, z - 12) < 2; }), 0);
    EXPECT_EQ(count("a", [](float x, float z) { return std::hypot(x + 5, z - 15) < 1.5F; }), 0);
    EXPECT_EQ(count("a", [](float x, float z) { return x > 4 && x < 9 && z > 14 && z < 19; }), 0);
    EXPECT_EQ(count("a", [](float x, float z) { return std::abs(x) > 10 || z < -10 || z > 20; }),
              0);

    const std::string flooded = "sea.level = 1\nscatter.a = { mesh = 'ball'";
    EXPECT_CONTAINS(levelFrom(flooded + " }").warnings.at(0), "scatter 'a' has no copies");
    EXPECT_FALSE(copiesOf(levelFrom(flooded + ", underwater = true }"), "a").empty());
}

TEST(Scatter, IsSolidAboveAStepAndThenKeepsApart) {
    const auto collidersOf = [](const AssembledLevel& built) {
        return static_cast<std::size_t>(
            std::ranges::count(built.level.colliders, "scatter 'a'", &Collider::owner));
    };
    const AssembledLevel large =
        levelFrom("scatter.a = { mesh = 'cube', density = 0.5, spacing = 2.5 }");
    const std::vector<ScatterCopy> copies = copiesOf(large, "a");
    EXPECT_EQ(collidersOf(large), copies.size());
    EXPECT_GT(copies.size(), 100U);
    for (const ScatterCopy& one : copies) {
        EXPECT_EQ(1, std::ranges::count_if(copies, [&](const ScatterCopy& other) {
                      return glm::distance(one.position, other.position) < 2.49F;
                  }));
    }
    const std::string small = "scatter.a = { mesh = 'cube', scale = [0.1, 0.3]";
    EXPECT_EQ(collidersOf(levelFrom(small + " }")), 0U);
    EXPECT_GT(collidersOf(levelFrom(small + ", solid = true }")), 100U);
    EXPECT_EQ(collidersOf(levelFrom("scatter.a = { mesh = 'cube', solid = false }")), 0U);
}

TEST(Scatter, RefusesMistakesAtTheirLine) {
    for (const auto& [keys, message] :
         {std::pair("slope = [30, 10]", "'slope' must give the least first"),
          {"layer = 'soil'", "'layer' needs a [level.terrain]"},
          {"min = [30, 0]", "'min' must be below 'max'"},
          {"density = 100, max = [900, 900]", "over their limit"}}) {
        const std::string error =
            errorOf([&] { levelFrom(fmt::format("\nscatter.a = {{ mesh = 'ball', {} }}", keys)); });
        EXPECT_CONTAINS(error, message);
        EXPECT_CONTAINS(error, "level.toml:2");
    }
}

TEST(Scatter, ItsFileIsRefusedIfCutShortAnywhere) {
    const Bytes whole =
        writeScatter(levelFrom("scatter.a = { mesh = 'ball', density = 0.01 }").strewn.scatter);
    for (std::size_t size = 0; size < whole.size(); ++size) {
        ASSERT_CONTAINS(errorOf([&] { readScatter(std::span(whole).first(size), "s.bin"); }),
                        "s.bin");
    }
}

TEST(Scatter, FollowsTheTerrainAndGoesToOtherPrograms) {
    const Scratch folder;
    // Its slope is x / 20, and so 45 degrees at x = 20.
    folder.write("bowl.glsl", "float height(vec2 p) { return p.x * p.x / 40.0; }");
    folder.write("bowl.toml", R"(format = 1
        material.plain = {}
        mesh.peg.part.peg = { shape = "box", size = [0.1, 0.2, 0.1], at = [0, 0.1, 0], material = "plain" }
        [level]
        sounds = []
        extent = { min = [0, -1, -8], max = [30, 30, 8] }
        spawn.at = [1, 0, 7]
        [level.terrain]
        shader = "bowl.glsl"
        layer = { low.material = "plain", high = { material = "plain", height = [10, 99] } }
        road.track = { points = [[0, 0], [30, 0]], width = 2, shoulder = 0.5 }
        [level.scatter]
        steep = { mesh = "peg", density = 3, slope = [20, 40], max = [30, -3], lean = 1, tilt = 0 }
        band = { mesh = "peg", density = 3, slope = [0, 90], height = [2.5, 10] }
        top = { mesh = "peg", density = 3, slope = [0, 90], layer = "high" }
        paved = { mesh = "peg", density = 3, slope = [0, 90], layer = "track" })");
    const Result baked = run(folder, R"(saltbake build bowl.toml -o play --only level --quality low
        saltbake export play level -o level.glb
        saltbake build bowl.toml -o more --only level --quality low --set level.scatter.top.density=4
        saltbake diff play more || true)");
    ASSERT_EQ(baked.status, 0) << baked.err;
    EXPECT_CONTAINS(baked.out, "scatter.bin: top: ");
    EXPECT_CONTAINS(baked.out, " added, 0 removed, 0 changed\n");

    std::map<std::string, Bounds> spans;
    std::size_t count = 0;
    const std::string file = readText(folder / "play/level/scatter.bin");
    for (const ScatterKind& kind : readScatter(asBytes(file), "scatter.bin")) {
        for (const std::vector<ScatterCopy>& patch : kind.patches) {
            for (const ScatterCopy& copy : patch) {
                const vec3 at = copy.position;
                spans[kind.scatter].add({at.x, at.y, std::abs(at.z)});
                ++count;
                if (kind.scatter == "steep") {
                    EXPECT_NEAR(at.y, at.x * at.x / 40, 0.03F);
                    const vec3 up = glm::normalize(vec3(toMatrix(copy.place())[1]));
                    EXPECT_LT(glm::distance(up, glm::normalize(vec3(-at.x / 20, 1, 0))), 0.03F);
                }
            }
        }
    }
    EXPECT_NEAR(spans["steep"].min.x, 20 * std::tan(radians(20)), 0.4F);
    EXPECT_NEAR(spans["steep"].max.x, 20 * std::tan(radians(40)), 0.4F);
    EXPECT_NEAR(spans["band"].min.y, 2.5F, 0.2F);
    EXPECT_NEAR(spans["band"].max.y, 10, 0.2F);
    EXPECT_NEAR(spans["band"].min.z, 1.1F, 0.1F);
    EXPECT_NEAR(spans["top"].min.y, 10, 1.5F);
    EXPECT_NEAR(spans["paved"].max.z, 1.25F, 0.25F);

    const std::string exported = readText(folder / "level.glb");
    std::size_t nodes = 0;
    for (std::size_t at = 0; (at = exported.find(".peg.", at + 1)) != std::string::npos;) {
        ++nodes;
    }
    EXPECT_EQ(nodes, count);
}

using SwayingParts = BakingMeshes;

TEST_F(SwayingParts, BendFromWhereTheyAreHeldEachOnItsOwnSpot) {
    folder.write("a.lua", R"(local grass = prop "grass"
        function build(parts)
          parts:at { 0, 5, 0 }:add(shape.box { size = { 0.1, 2, 0.1 } }, { material = "plain", at = { 0, 1, 0 },
            count = 2, step = { 1, 3, 0 }, sway = { to = { 0, 2, 0 }, reach = 0.4, period = 3 } })
          parts:prop(grass, { leaf_material = "plain" })
        end)");
    const Model model = baked("script = 'a.lua'");
    EXPECT_TRUE(model.colliders.empty());
    ASSERT_EQ(model.materials.size(), 2U);
    EXPECT_EQ(model.materials[0].sway, Sway(3, 0));
    EXPECT_TRUE(model.materials[1].sway);
    std::set<float> heights;
    for (const Vertex& vertex : model.nodes[0].primitives.at(0).vertices) {
        const float up = (vertex.position.y - (vertex.position.x > 0.5F ? 8.0F : 5.0F)) / 2;
        EXPECT_NEAR(swayMetres(vertex.paint[3]), 0.4F * up * up, 0.005F);
        heights.insert(std::round(100 * up));
    }
    EXPECT_GE(heights.size(), 6U);
}

}  // namespace
}  // namespace salt::test
