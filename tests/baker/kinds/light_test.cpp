#include <gtest/gtest.h>

#include <algorithm>

#include "baker/kinds/light/gather.hpp"
#include "baker/kinds/light/leaks.hpp"
#include "baker/kinds/sky/environment.hpp"
#include "baker/kit/geometry/extrusion.hpp"
#include "baker/kit/geometry/part_list.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/light/light_maps.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/math/random.hpp"
#include "common/math/transform.hpp"
#include "tests/support/rigged.hpp"
#include "tests/support/support.hpp"

namespace salt {
namespace {

using namespace kinds::light;
using namespace kinds::sky;

constexpr vec3 kUp{0, 1, 0};

/// The distance at which a ray enters a voxel, by the slab method.
std::optional<float> entryInto(ivec3 voxel, vec3 origin, vec3 direction) {
    const vec3 low = (vec3(voxel) - origin) / direction;
    const vec3 high = (vec3(voxel + 1) - origin) / direction;
    const vec3 near = glm::min(low, high);
    const vec3 far = glm::max(low, high);
    const float entry = std::max({near.x, near.y, near.z, 0.0F});
    return entry < std::min({far.x, far.y, far.z}) ? std::optional(entry) : std::nullopt;
}

TEST(VoxelTracer, FindsWhatTestingEveryVoxelFinds) {
    Random random(4);
    VoxelVolume volume({64, 32, 48});
    std::vector<ivec3> solids;
    for (int index = 0; index < 400; ++index) {
        solids.emplace_back(random.inBox({20, 0, 8}, {36, 20, 30}));
        volume.fill(solids.back());
    }
    const VoxelTracer tracer(volume);
    int hits = 0;
    for (int trial = 0; trial < 600; ++trial) {
        const vec3 origin = random.inBox(vec3(0), volume.size());
        const vec3 direction = glm::normalize(random.inBox({16, 0, 4}, {40, 24, 34}) - origin);
        float nearest = 1e9F;
        for (const ivec3 voxel : solids) {
            nearest = std::min(nearest, entryInto(voxel, origin, direction).value_or(1e9F));
        }
        const std::optional<VoxelHit> hit = tracer.trace(origin, direction);
        ASSERT_NEAR(hit ? hit->distance : 1e9F, nearest, 1e-3);
        ASSERT_TRUE(!hit || glm::dot(vec3(hit->normal), direction) <= 0);
        hits += hit ? 1 : 0;
    }
    EXPECT_GT(hits, 100);
}

/// A yard of 12 x 12 m to put walls in.
class Light : public testing::Test {
  protected:
    void addBox(vec3 low, vec3 high, vec3 albedo) {
        for (int axis = 0; axis < 3; ++axis) {
            for (const vec3 side : {low, high}) {
                std::array corners = {low, low, high, high};
                std::swap(corners[1][(axis + 1) % 3], corners[3][(axis + 1) % 3]);
                for (vec3& corner : corners) {
                    corner[axis] = side[axis];
                }
                scene.addTriangle(corners[0], corners[1], corners[2], albedo);
                scene.addTriangle(corners[0], corners[3], corners[2], albedo);
            }
        }
    }

    void trace() {
        const VoxelTracer tracer(scene.volume());
        grid.emplace(scene, tracer, Bounds{{-5, 0.3F, -5}, {5, 4.5F, 5}}, 0.75F);
        lights = gatherLight(scene, tracer, *grid, lighting);
    }

    vec3 lightAt(vec3 position, vec3 normal) const {
        return lights[grid->nearest(position)].toward(normal);
    }

    VoxelScene scene{{{-6, -0.58F, -6}, {6, 6, 6}}, 0.15F};
    Lighting lighting{.surroundings = [](vec3) { return vec3(1); }};
    std::optional<ProbeGrid> grid;
    std::vector<ProbeLight> lights;
};

TEST_F(Light, WhiteThingsVanishInAWhiteFurnace) {
    addBox({-6, -0.3F, -6}, {6, 0, 6}, vec3(1));
    addBox({-1, 0, -1}, {1, 2, 1}, vec3(1));
    lighting.bounces = 10;
    trace();
    EXPECT_NEAR(lightAt({1.3F, 0.2F, 0}, kUp).g, 1, 0.03);
    EXPECT_NEAR(lightAt({1.3F, 1, 0}, {-1, 0, 0}).g, 1, 0.03);
}

TEST_F(Light, AFigureThatPlaysAClipDoesNotDarkenItsOwnPlace) {
    Model model{.nodes = {{.primitives = {test::uprightSquare()}}}, .materials = {{}}};
    for (const NodeRole role : {NodeRole::StandIn, NodeRole::Static}) {
        model.nodes[0].extras = nodeExtras(role);
        scene.addModel(model);
        const VoxelTracer tracer(scene.volume());
        EXPECT_EQ(tracer.trace(scene.toVoxels({0, 0.5F, 2}), {0, 0, -1}).has_value(),
                  role == NodeRole::Static);
    }
}

TEST_F(Light, OpenGroundSeesTheWholeSkyAndAWallHalfOfIt) {
    lighting.surroundings = [](vec3 direction) { return vec3(direction.y > 0 ? 1 : 0); };
    trace();
    EXPECT_NEAR(lightAt({0, 1, 0}, kUp).g, 1, 0.03);
    EXPECT_NEAR(lightAt({0, 1, 0}, {1, 0, 0}).g, 0.5, 0.03);
    EXPECT_NEAR(lights[grid->nearest({0, 1, 0})].sky, 1, 0.03);
}

TEST_F(Light, NothingLeaksIntoAClosedRoomOfThinWalls) {
    const vec3 low(-2.1F, 0, -1.93F);
    const vec3 high(2.4F, 2.7F, 2.05F);
    addBox(low, high, vec3(0.8F));
    lighting.sunColour = vec3(20);
    lighting.sunDirection = glm::normalize(vec3(1, 1, 0.3F));
    lighting.lamps = {{.position = {3.2F, 1, 0}, .intensity = 50}};
    trace();
    Random random(1);
    for (int trial = 0; trial < 3000; ++trial) {
        const vec3 inside = random.inBox(low + 0.16F, high - 0.16F);
        ASSERT_EQ(lights[grid->nearest(inside)].mean.g, 0) << trial;
    }
    EXPECT_GT(lightAt({high.x + 0.16F, 1, 0}, {1, 0, 0}).g, 0.5);
}

/// As ambient.glsl reads it.
float blendedLight(const ProbeGrid& grid, const std::vector<ProbeLight>& lights,
                   const std::vector<vec3>& walls, vec3 position) {
    const vec3 inGrid = glm::max((position - grid.origin()) / grid.spacing(), 0.0F);
    const vec3 wall = walls[grid.indexOf(inGrid)];
    const vec3 within = glm::mix(glm::fract(inGrid), glm::step(wall, glm::fract(inGrid)),
                                 glm::greaterThanEqual(wall, vec3(0)));
    float sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const ivec3 offset(corner & 1, corner >> 1 & 1, corner >> 2);
        const vec3 shares = glm::mix(1.0F - within, within, vec3(offset));
        sum += lights[grid.indexOf(ivec3(inGrid) + offset)].mean.g * shares.x * shares.y * shares.z;
    }
    return sum;
}

TEST_F(Light, NextToNothingLeaksThroughTurnedWallsOrASlopingRoof) {
    using namespace geometry;
    for (const float yaw : {12.0F, 31.0F, 45.0F}) {
        const mat4 turn = orientation(radians(yaw));
        const Mesh outside = transformed(
            extrude({{-2.7F, -1}, {2.7F, -1}, {2.7F, 2.3F}, {0, 3.9F}, {-2.7F, 2.3F}}, 5.4F), turn);
        const Mesh inside = transformed(
            flipped(extrude({{-2.5F, 0}, {2.5F, 0}, {2.5F, 2.2F}, {0, 3.7F}, {-2.5F, 2.2F}}, 5)),
            turn);
        const PartList parts = PartList().with({.material = "wall"});
        parts.add(outside);
        parts.add(inside);
        Model hut = parts.toModel([](const std::string&) { return Material{}; });
        hut.nodes[0].extras = nodeExtras(NodeRole::Static);
        scene = {{{-6, -0.58F, -6}, {6, 6, 6}}, 0.15F};
        scene.addModel(hut);
        addBox({-6, -0.3F, -6}, {6, 0, 6}, vec3(0.5F));
        trace();
        std::vector<vec3> stepped;
        for (std::size_t cell = 0; cell < lights.size(); ++cell) {
            stepped.push_back(grid->cellWall(cell));
        }
        const auto shareOf = [&](const Mesh& mesh, const std::vector<vec3>& walls, bool bright) {
            Random random(1);
            float chosen = 0;
            float all = 0;
            for (std::size_t sample = 0; sample < 1000 * mesh.triangleCount(); ++sample) {
                const std::size_t first = sample / 1000 * 3;
                const auto corner = [&](std::size_t at) {
                    return mesh.vertices[mesh.indices[first + at]].position;
                };
                const vec3 own = random.inBox(vec3(0), vec3(1));
                const vec3 point =
                    glm::mix(corner(0), glm::mix(corner(1), corner(2), own.x), std::sqrt(own.y)) +
                    glm::normalize(mesh.areaNormal(first)) * 0.18F;
                const float area = point.y > 0 ? glm::length(mesh.areaNormal(first)) : 0;
                all += area;
                chosen += (blendedLight(*grid, lights, walls, point) > 0.1F) == bright ? area : 0;
            }
            return chosen / all;
        };
        const float before = shareOf(inside, stepped, true);
        const std::vector<vec3> walls =
            wallsAgainstLeaks(hut, scene, VoxelTracer(scene.volume()), *grid, lights);
        EXPECT_LT(shareOf(inside, walls, true), std::min(0.005F, before / 3)) << yaw;
        EXPECT_LT(shareOf(outside, walls, false), 0.005F) << yaw;
    }
}

TEST_F(Light, ASunlitRedWallWarmsTheGroundBeforeIt) {
    addBox({-6, -0.3F, -6}, {6, 0, 6}, vec3(0.1F));
    addBox({-1, 0, -4}, {0, 2.6F, 4}, {0.6F, 0.05F, 0.05F});
    lighting.sunColour = vec3(15);
    lighting.sunDirection = glm::normalize(vec3(1, 0.25F, 0));
    trace();
    const vec3 sunny = lightAt({0.9F, 0.2F, 0}, kUp);
    const vec3 shaded = lightAt({-1.9F, 0.2F, 0}, kUp);
    EXPECT_GT(sunny.r / sunny.b, 1.7);
    EXPECT_LT(shaded.r / shaded.b, 1.35);
}

TEST_F(Light, WhatLeansOnASealedBoxOrAGirderIsNotBlack) {
    addBox({-3.6F, 0, -2}, {-1.1F, 2.6F, 2}, vec3(0.5F));
    lighting.isSealed = [](vec3 at) {
        return glm::clamp(at, {-3.6F, 0, -2}, {-1.1F, 2.6F, 2}) == at;
    };
    addBox({2, 0, 0}, {3.2F, 5.5F, 1.2F}, vec3(0.5F));
    trace();
    EXPECT_GT(lightAt({-1.25F, 1, 0}, kUp).g, 0.4);
    EXPECT_GT(lightAt({2.5F, 2.5F, 0.3F}, kUp).g, 0.4);
}

TEST_F(Light, ALampFallsOffByTheInverseSquare) {
    lighting.surroundings = [](vec3) { return vec3(0); };
    lighting.lamps = {{.position = {0.25F, 4.3F, 0.25F}, .intensity = 16, .range = 100}};
    trace();
    EXPECT_NEAR(lightAt({0.25F, 0.3F, 0.25F}, kUp).g, 1 / kPi, 1e-3);
}

TEST(Environment, FullRoughnessGivesTheCosineLobesMean) {
    Image<vec4> sphere(64, 64);
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            sphere.at(x, y) = vec4(environmentDirection((vec2(x, y) + 0.5F) / 64.0F), 1);
        }
    }
    const Image<vec4> rough = prefilter(sphere, 1);
    const Image<vec4> smooth = prefilter(sphere, 0.05F);
    for (std::size_t texel = 0; texel < sphere.pixels.size(); texel += 37) {
        const vec3 direction = sphere.pixels[texel];
        ASSERT_LT(glm::distance(vec3(rough.pixels[texel]), direction * (2.0F / 3)), 0.03);
        ASSERT_LT(glm::distance(vec3(smooth.pixels[texel]), direction), 0.02);
    }
}

/// A recipe with one painted barrel, baked into the folder "c".
class BakedSky : public testing::Test {
  protected:
    /// The ids that were built, as JSON.
    std::string bake(const std::string& flags) {
        folder.write("r.toml", R"(format = 1
            name = "r"
            [level]
            extent = { min = [-3, -1, -3], max = [3, 3, 3] }
            slab = { material = "asphalt" }
            place.one = { mesh = "barrel", at = [2, 0, 2] }
            sky = { size = 256, sun_yaw = -70, sun_height = 15 })");
        const test::Result result = test::run(
            folder, "saltbake build r.toml -o c --quality low --json --only level/light " + flags);
        EXPECT_EQ(result.status, 0) << result.err;
        return toJson(parseJson(result.out, "output")["built"]);
    }

    Image<vec4> map(const std::string& path) const {
        return halfFloatSlice(readKtx2(readFile(folder / ("c/" + path)), path), 0);
    }

    test::Scratch folder;
};

TEST_F(BakedSky, ShowsTheSunWhereTheRecipeSaysButDoesNotReflectIt) {
    EXPECT_CONTAINS(bake(""), "level/light");
    const auto dimmer = [](vec4 a, vec4 b) { return a.r < b.r; };
    const Image<vec4> seen = map(kSkyMapPath);
    const auto sun = std::max_element(seen.pixels.begin(), seen.pixels.end(), dimmer);
    const int texel = static_cast<int>(sun - seen.pixels.begin());
    const vec2 place = vec2(ivec2(texel % seen.width, texel / seen.width)) + 0.5F;
    const vec3 direction = environmentDirection(place / vec2(seen.width, 2 * seen.height));
    EXPECT_LT(glm::distance(direction, lookDirection(radians(-70), radians(15))), 0.03);
    EXPECT_GT(sun->r, 8);

    const Image<vec4> reflected = map(kEnvironmentPath);
    EXPECT_LE(std::max_element(reflected.pixels.begin(), reflected.pixels.end(), dimmer)->r, 5);

    EXPECT_EQ(bake("--set texture.asphalt.seed=5"), R"(["texture/asphalt"])")
        << "editing a texture must not trace the light again";
}

}  // namespace
}  // namespace salt
