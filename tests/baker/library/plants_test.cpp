#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "baker/base/toml.hpp"
#include "baker/kit/geometry/lod.hpp"
#include "common/cache/collision/collision.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/model/sway.hpp"
#include "tests/baker/library/catalogue.hpp"

namespace salt {
namespace {

using namespace geometry;
using namespace kinds::mesh;

Model grown(const std::string& name, const std::string& keys, std::uint32_t seed = 1) {
    static const std::vector<Prop> kProps = test::propsIn("plants");
    const Prop& prop = findProp(kProps, name);
    const PartList parts(seed);
    Random random(seed);
    prop.build(parts, resolve(prop.schema, parseToml(keys, "keys")), random);
    return parts.toModel([](const std::string& material) {
        return Material{.name = material, .foliage = material != "plant_bark"};
    });
}

constexpr std::array<std::pair<const char*, const char*>, 9> kHabits = {{
    {"tree", "habit = 'broadleaf'"},
    {"tree", "habit = 'conifer'"},
    {"tree", "habit = 'pine'"},
    {"tree", "habit = 'bare'"},
    {"shrub", "habit = 'round'"},
    {"shrub", "habit = 'thorn'"},
    {"shrub", "habit = 'broom'"},
    {"shrub", "habit = 'bare'"},
    {"grass", "width = 1"},
}};

struct Cards {
    Bounds bounds;
    float area = 0;
    std::size_t triangles = 0;
};

Cards cardsOf(const Primitive& leaves, float error) {
    Cards cards;
    const Buffer<std::uint32_t>& indices = indicesWithin(leaves, error);
    for (std::size_t at = 0; at < indices.size(); at += 3, ++cards.triangles) {
        const auto corner = [&](std::size_t step) {
            return leaves.vertices[indices[at + step]].position;
        };
        cards.area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
        for (const std::size_t step : {0, 1, 2}) {
            cards.bounds.add(corner(step));
        }
    }
    return cards;
}

TEST(Plants, HaveTheirSizeAreHeldAtTheRootAndKeepTheirMassFromAfar) {
    Random random(7);
    for (const auto& [name, habit] : kHabits) {
        const float height =
            name == std::string("tree") ? random.range(3, 14) : random.range(0.5F, 1.6F);
        SCOPED_TRACE(fmt::format("{} {} of {} m", name, habit, height));
        const Model model =
            grown(name, fmt::format("{}\nheight = {}", habit, height), random.next());
        EXPECT_NEAR(boundsOf(model).max.y, height, 0.2F * height);
        EXPECT_LT(boundsOf(model).min.y, 0);
        float farthest = 0;
        for (const Primitive& primitive : model.nodes[0].primitives) {
            EXPECT_TRUE(model.materials[primitive.material].sway);
            for (const Vertex& vertex : primitive.vertices) {
                ASSERT_NEAR(glm::length(vertex.normal), 1, 1e-3F);
                ASSERT_TRUE(vertex.position.y > 0 || vertex.paint[3] == 0);
                farthest = std::max(farthest, swayMetres(vertex.paint[3]));
            }
        }
        EXPECT_GT(farthest, 0.01F * height);

        const Primitive& leaves = model.nodes[0].primitives.back();
        const Cards near = cardsOf(leaves, 0);
        const Cards far = cardsOf(leaves, kLodErrors.back());
        EXPECT_LT(far.triangles, near.triangles / 2);
        // A far card is the half of a near one that holds most of its leaves.
        EXPECT_GT(far.area / near.area, 0.4F);
        EXPECT_LT(far.area / near.area, 1.1F);
        EXPECT_LT(glm::distance(far.bounds.size(), near.bounds.size()),
                  0.2F * glm::length(near.bounds.size()));
    }
}

TEST(Plants, GrowSoundlyAtTheEndsOfTheirRanges) {
    for (const auto& [name, keys] :
         {std::pair("tree", "height = 1.5\nwidth = 40\ngirth = 2.5\ntrunk = 0"),
          {"tree", "height = 40\nwidth = 0.5\ngnarl = 1\nlean = -35\ntrunk = 0.8"},
          {"tree", "habit = 'conifer'\nheight = 1.5\nwidth = 40\ngirth = 2.5\nleaves = 0"},
          {"tree", "habit = 'conifer'\nheight = 40\nwidth = 0.5\nsway = 0"},
          {"shrub", "height = 0.2\nwidth = 8\nleaves = 0.01"},
          {"shrub", "height = 5\nwidth = 0.2"},
          {"grass", "height = 0.05\nwidth = 6\nsplay = 1"}}) {
        const Model model = grown(name, keys);
        std::size_t triangles = 0;
        for (const Primitive& primitive : model.nodes[0].primitives) {
            triangles += primitive.indices.size() / 3;
            for (const Vertex& vertex : primitive.vertices) {
                ASSERT_LT(glm::length(vertex.position) + glm::length(vertex.normal), 100) << keys;
            }
        }
        EXPECT_GT(triangles, 20U) << keys;
        EXPECT_LT(triangles, 60'000U) << keys;
    }
}

TEST(Plants, FollowTheirSeed) {
    for (const char* name : {"tree", "shrub", "grass"}) {
        const Model first = grown(name, "", 1);
        EXPECT_EQ(writeGlb(first), writeGlb(grown(name, "", 1))) << name;
        EXPECT_NE(boundsOf(first).max, boundsOf(grown(name, "", 2)).max) << name;
    }
}

TEST(Plants, OnlyThickWoodCollides) {
    EXPECT_TRUE(grown("shrub", "").colliders.empty());
    EXPECT_TRUE(grown("grass", "").colliders.empty());
    for (const char* habit : {"broadleaf", "conifer", "pine", "bare"}) {
        const Model tree =
            grown("tree", fmt::format("habit = '{}'\ngnarl = 0\ntrunk = 0.3", habit));
        const Collision collision(tree.colliders);
        // Round the rings of the bark, up to the lowest branches.
        std::map<int, Bounds> rings;
        const Primitive& bark = tree.nodes[0].primitives.front();
        for (const std::uint32_t index : bark.indices) {
            if (const vec3 at = bark.vertices[index].position; at.y > 0.1F && at.y < 0.8F) {
                rings[static_cast<int>(at.y / 0.4F)].add(at);
            }
        }
        EXPECT_FALSE(rings.empty()) << habit;
        for (const auto& [number, ring] : rings) {
            const vec3 from = ring.centre() + vec3(0, 0, 5);
            for (const float aside : {-0.25F, 0.25F}) {
                EXPECT_TRUE(
                    collision.cast(from + vec3(aside * ring.size().x, 0, 0), {0, 0, -1}, 10))
                    << habit;
            }
            EXPECT_FALSE(collision.cast(from + vec3(0.45F, 0, 0), {0, 0, -1}, 10)) << habit;
        }
        for (const float y : {1.3F, 1.7F}) {
            const auto hits = [&](float x) { return collision.cast({x, y, 5}, {0, 0, -1}, 10); };
            EXPECT_TRUE(hits(-0.12F) || hits(0) || hits(0.12F)) << habit << y;
        }
        EXPECT_FALSE(collision.cast({0, 6.6F, 5}, {0, 0, -1}, 10)) << habit;
    }
}

}  // namespace
}  // namespace salt
