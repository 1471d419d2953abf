#include <tbb/global_control.h>

#include <set>

#include "baker/base/toml.hpp"
#include "baker/kinds/level/assemble.hpp"
#include "baker/kinds/level/level_schema.hpp"
#include "baker/kinds/shared/ground.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "baker/targets/standard/png_file.hpp"
#include "common/cache/collision/collision.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/terrain/terrain_data.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/text.hpp"
#include "common/math/random.hpp"
#include "tests/baker/kinds/levels.hpp"
#include "tests/baker/kinds/planned.hpp"

namespace salt::test {
namespace {

/// A plane that rises by 0.1 along X and 0.2 along Z, with a cliff of 10 m at X = 10 if asked.
constexpr const char* kRamp = R"(
    uniform float cliff = 0; // [0, 100]
    uniform float run = 3; // [1, 100]
    uniform float tilt = 1; // [0, 10]
    float height(vec2 p) {
        return tilt * dot(p, vec2(0.1, 0.2)) + cliff * clamp((p.x - 10.0) / run, 0.0, 1.0);
    }
    vec3 tint(vec3 p, vec3 normal) { return p.z > 0.0 ? vec3(1.5, 1.0, 0.5) : vec3(1.0); }
    float north(vec3 p, vec3 normal) { return step(p.z, -10.0); })";

constexpr const char* kCrags = R"(
    #include <land.glsl>
    float height(vec2 p) { return terraced(14.0 * fbm2(p, 60.0, 4, 0.5, 1), 6.0, 0.3); })";

struct Baked {
    std::vector<OutputFile> files;
    std::vector<std::string> warnings;
    Terrain ground;

    Model tiles() const { return readGlb(findFile(files, kTerrainModelPath).contents, "tiles"); }
};

class Terrains : public Planned {
  protected:
    Terrains() {
        folder.write("ramp.glsl", kRamp);
        folder.write("crags.glsl", kCrags);
    }

    /// `table` is the body of [level.terrain].
    Baked bake(const std::string& table, const std::string& level = "") const {
        struct Alone : Job {
            Value resolved;
            std::uint32_t number = 0;
            const Value& params() const override { return resolved; }
            std::uint32_t seed() const override { return number; }
            const std::vector<OutputFile>& input(const std::string& id) override {
                fail("it read {}", id);
            }
        } job;
        const Recipe recipe = load("[level]\n" + level + "\n[level.terrain]\n" + table);
        const PlannedAsset planned = Planner(kinds, recipe, Quality::Low).plan(kTerrainId);
        job.resolved = planned.plan.params;
        job.number = planned.entry.seed;
        const Output output = planned.plan.generate(job);
        const auto read = [&](const std::string& path) {
            return findFile(output.files, path).contents;
        };
        return {output.files, output.warnings,
                Terrain(std::make_shared<TerrainData>(readTerrain(read)))};
    }

    std::string errorIn(const std::string& table) const {
        return errorOf([&] { bake(table); });
    }

    static AssembledLevel levelOn(const Baked& baked, const std::string& toml) {
        static const Shapes shapes = testShapes();
        const Site site{baked.ground, false, baked.tiles().nodes,
                        std::vector(kMostTerrainCoats, vec3(0.5F))};
        return assembleLevel(resolveLevel(parseToml(toml, "level.toml")), shapes, {}, 1, site);
    }
};

using Corner = std::array<float, 3>;
using Edge = std::pair<Corner, Corner>;

std::vector<Buffer<std::uint32_t>> levelsOf(const Primitive& tile) {
    std::vector levels = {tile.indices};
    std::ranges::transform(tile.lods, std::back_inserter(levels), &Lod::indices);
    return levels;
}

/// Takes each edge out again if its reverse is there, which leaves the open ones.
void addEdges(std::multiset<Edge>& open, const Primitive& tile,
              const Buffer<std::uint32_t>& indices) {
    for (std::size_t at = 0; at < indices.size(); ++at) {
        const auto from = std::bit_cast<Corner>(tile.vertices[indices[at]].position);
        const auto to =
            std::bit_cast<Corner>(tile.vertices[indices[at / 3 * 3 + (at + 1) % 3]].position);
        if (const auto reverse = open.find({to, from}); reverse != open.end()) {
            open.erase(reverse);
        } else {
            open.insert({from, to});
        }
    }
}

TEST_F(Terrains, NoPairOfLevelsOfDetailOpensACrackEvenWhenPacked) {
    const Baked baked = bake(R"(shader = "crags.glsl"
        min = [-500, -40]
        max = [333, 610]
        spacing = 1.3
        tolerance = 0.3
        hole.pit = { at = [-9, 6], size = [90, 9], yaw = 50 })");
    const TerrainData& data = *baked.ground.data();
    ASSERT_EQ(data.sheets.size(), 3U);
    const Model model = readGlb(writeGlb(baked.tiles(), GlbPacking{1.0F / 1024, 512, 8}), "packed");
    // Each level of a tile has the rim of its finest, so any two neighbours meet as their finest
    // do.
    std::multiset<Edge> all;
    std::size_t coarser = 0;
    for (const Node& node : model.nodes) {
        const Primitive& tile = node.primitives.front();
        std::multiset<Edge> finest;
        addEdges(finest, tile, tile.indices);
        addEdges(all, tile, tile.indices);
        for (const Lod& lod : tile.lods) {
            std::multiset<Edge> rim;
            addEdges(rim, tile, lod.indices);
            ASSERT_TRUE(rim == finest) << node.name << " at " << lod.error;
            ++coarser;
        }
    }
    EXPECT_GT(coarser, model.nodes.size());
    const TerrainSheet& whole = data.sheets.back();
    float roundHole = 0;
    for (const auto& [from, to] : all) {
        const vec2 middle = vec2(from[0] + to[0], from[2] + to[2]) / 2.0F;
        const vec2 inset = glm::min(middle - whole.origin, whole.end() - middle);
        if (std::min(inset.x, inset.y) > 0.01F) {
            ASSERT_NEAR(data.holes[0].distanceTo(vec2(from[0], from[2])), 0, 0.02)
                << from[0] << ' ' << from[2];
            roundHole += glm::distance(vec2(from[0], from[2]), vec2(to[0], to[2]));
        }
    }
    EXPECT_NEAR(roundHole, 2 * (90 + 9), 4);
}

TEST_F(Terrains, EachLevelOfDetailCoversItsTileOnceAndStraysNoMoreThanItSays) {
    const Baked baked = bake("shader = 'crags.glsl'\nerosion = 0.5\ntolerance = 0.05");
    for (const Node& node : baked.tiles().nodes) {
        const Primitive& tile = node.primitives.front();
        for (std::size_t level = 0; const Buffer<std::uint32_t>& indices : levelsOf(tile)) {
            float area = 0;
            float worst = 0;
            for (std::size_t at = 0; at < indices.size(); at += 3) {
                const vec3 a = tile.vertices[indices[at]].position;
                const vec3 b = tile.vertices[indices[at + 1]].position;
                const vec3 c = tile.vertices[indices[at + 2]].position;
                const vec3 normal = glm::cross(b - a, c - a);
                ASSERT_GT(normal.y, 0);
                area += normal.y / 2;
                const vec3 high = glm::max(a, glm::max(b, c));
                for (vec3 point = glm::min(a, glm::min(b, c)); point.z <= high.z; point.z += 0.5F) {
                    for (point.x = std::min({a.x, b.x, c.x}); point.x <= high.x; point.x += 0.5F) {
                        const auto isLeftOf = [&](vec3 from, vec3 to) {
                            return glm::cross(to - from, point - from).y > 0;
                        };
                        point.y = baked.ground.height({point.x, point.z});
                        if (isLeftOf(a, b) && isLeftOf(b, c) && isLeftOf(c, a)) {
                            worst = std::max(worst,
                                             std::abs(glm::dot(point - a, glm::normalize(normal))));
                        }
                    }
                }
            }
            EXPECT_NEAR(area, tile.bounds.size().x * tile.bounds.size().z, 0.01);
            EXPECT_LE(worst, 0.001F + (level == 0 ? 0.05F : tile.lods[level - 1].error));
            ++level;
        }
    }
}

TEST_F(Terrains, AnImageLiesAsAMapDoesAndKeepsSixteenBits) {
    Image<std::uint16_t> image(5, 3, 1000);
    image.at(0, 0) = 0;
    image.at(4, 0) = 65535;
    image.at(1, 2) = 1100;
    folder.write("dem.png", asText(targets::standard::pngFile(image)));
    const Baked baked =
        bake("image = 'dem.png'\nheights = [-5, 60.535]\nmin = [-20, -10]\nmax = [20, 10]");
    EXPECT_NEAR(baked.ground.height({-20, -10}), -5, 0.001);
    EXPECT_NEAR(baked.ground.height({20, -10}), 60.535, 0.001);
    EXPECT_NEAR(baked.ground.height({-10, 10}), -3.9, 0.001);
    EXPECT_NEAR(baked.ground.height({0, 10}), -4, 0.001);
    EXPECT_TRUE(baked.ground.covers({19, 9}));
    EXPECT_FALSE(baked.ground.covers({0, 11}));
    EXPECT_TRUE(baked.warnings.empty());
    EXPECT_CONTAINS(bake("image = 'a.png'\nheights = [0, 100]").warnings.at(0), "8 bits");
}

TEST_F(Terrains, ErosionCutsAboveAndLeavesBelowWithTheSameBytesOnAnyThreads) {
    const std::string table = "shader = 'ramp.glsl'\ntilt = 0\ncliff = 10\n";
    const auto profile = [&](const Baked& baked, float x) {
        float sum = 0;
        for (int z = -15; z < 15; ++z) {
            sum += baked.ground.height({x, z});
        }
        return sum / 30;
    };
    const Baked fallen = bake(table + "scree = 1");
    EXPECT_GT(profile(fallen, 9.5F), 0.7F);
    EXPECT_EQ(profile(fallen, -10), 0);
    EXPECT_EQ(profile(fallen, 15), 10);
    for (int x = 0; x < 9; ++x) {
        EXPECT_GT(fallen.ground.normal({x, 0}).y, std::cos(radians(38)));
    }
    const Baked washed = bake(table + "erosion = 1\nscree = 0\nrun = 25\nmax = [40, 20]");
    std::set<float> across;
    for (int z = -15; z < 15; ++z) {
        across.insert(washed.ground.height({20, z}));
    }
    EXPECT_LT(profile(washed, 20), 3.9F) << "it was 4";
    EXPECT_GT(*across.rbegin() - *across.begin(), 0.4F) << "gullies, and ribs between them";
    EXPECT_GT(profile(washed, 6), 0.05F);

    const auto filesOn = [&](std::size_t threads) {
        const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
        std::string all;
        for (const OutputFile& file :
             bake("shader = 'crags.glsl'\nerosion = 0.7\nmax = [170, 20]\nspacing = 1").files) {
            all += asText(file.contents);
        }
        return all;
    };
    EXPECT_TRUE(filesOn(1) == filesOn(5));
}

TEST_F(Terrains, PadsAndRoadsAreLevelAndLeaveTheRestAlone) {
    const Baked baked = bake(R"(shader = "ramp.glsl"
        pad.yard = { at = [10, 7, 10], size = [10, 4], yaw = 45, shoulder = 2, material = "concrete" }
        pad.round = { at = [-12, 12], radius = 3, shoulder = 1 }
        road.haul = { points = [[-16, 2, -14], [0, 4, -14], [16, 3, -14]], width = 4, shoulder = 2, material = "gravel" }
        road.lane = { points = [[-12, -14], [-12, 0], [-12, 12]], width = 2, shoulder = 1 })");
    const Terrain& ground = baked.ground;
    // Anticlockwise from above, its length runs toward +X and -Z.
    for (const vec2 place :
         {vec2(10, 10), vec2(13.4F, 6.6F), vec2(6.6F, 13.4F), vec2(11.3F, 11.3F)}) {
        EXPECT_EQ(ground.height(place), 7);
        EXPECT_EQ(ground.weight("yard", place), 1);
    }
    EXPECT_NEAR(ground.height({14.5F, 14.5F}), 4.35, 0.002);
    EXPECT_NEAR(ground.height({-10, 14}), 1.2, 0.002);
    for (const float z : {-16.0F, -14.0F, -12.0F}) {
        EXPECT_NEAR(ground.height({0, z}), 4, 0.02);
        EXPECT_NEAR(ground.height({8, z}), 3.5, 0.08);
        EXPECT_EQ(ground.weight("haul", {8, z}), 1);
    }
    EXPECT_NEAR(ground.weight("haul", {8, -11}), 0.5, 0.01);
    EXPECT_NEAR(ground.height({8, -8}), -0.8, 0.002);
    // The lane meets the road and the pad without a step, and is level from side to side.
    for (float z = -14; z < 12; z += 0.5F) {
        EXPECT_NEAR(ground.height({-12, z}), ground.height({-12, z + 0.5F}), 0.12) << z;
    }
    EXPECT_NEAR(ground.height({-13, 0}), ground.height({-11, 0}), 0.003);

    const TerrainData& data = *ground.data();
    const Texture roads = readKtx2(findFile(baked.files, kTerrainRoadsPath).contents, "roads");
    const auto onRoad = [&](vec2 place) {
        const ivec2 texel = data.sheets[0].corner + ivec2((place - data.sheets[0].origin) * 2.0F);
        std::array<std::uint16_t, 2> words{};
        std::memcpy(words.data(), &roads.levels[0][8UL * (texel.y * roads.width + texel.x)],
                    sizeof words);
        return (vec2(words[0], words[1]) / 65535.0F - vec2(0.5F, 0)) * data.roadSpan;
    };
    EXPECT_NEAR(onRoad({5, -12.5F}).x, 1.5, 0.01);
    EXPECT_NEAR(onRoad({5, -12.5F}).y - onRoad({-5, -15}).y, 10, 0.01);
}

TEST_F(Terrains, LayersLieWhereTheirConditionsHoldInTheirOrder) {
    const Baked baked = bake(R"(shader = "ramp.glsl"
        tilt = 0
        cliff = 10
        variation = 0
        layer.z_base = { material = "land_soil" }
        layer.face = { material = "land_rock", slope = [40, 90], order = 1 }
        layer.top = { material = "land_turf", height = [5, 100] }
        layer.masked = { material = "gravel", mask = "north", height = [-5, 100] }
        layer.spots = { material = "gravel", cover = 0.3, patch = 2, order = -1 }
        layer.under = { material = "land_soil", order = -2 })");
    const Terrain& ground = baked.ground;
    EXPECT_EQ(ground.weight("z_base", {0, 0}), 1);
    EXPECT_EQ(ground.weight("face", {11.5F, -15}), 1);
    EXPECT_EQ(ground.weight("top", {17, 0}), 1);
    EXPECT_EQ(ground.weight("masked", {17, -15}), 1);
    const TerrainData& data = *ground.data();
    const vec3 tinted =
        data.colourAt(data.sheets[0].corner + ivec2(10, 70), std::vector(6, vec3(1)));
    EXPECT_LT(glm::distance(tinted, vec3(1.5F, 1, 0.5F)), 0.02F);

    const Baked patchy = bake(R"(shader = "ramp.glsl"
        layer.base = { material = "land_soil" }
        layer.spots = { material = "gravel", cover = 0.25, patch = 2 })");
    int covered = 0;
    Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        covered += patchy.ground.weight("spots", random.inBox(vec3(-20), vec3(20))) > 0.5F ? 1 : 0;
    }
    EXPECT_NEAR(covered / 2000.0, 0.25, 0.07);
}

TEST_F(Terrains, APoolThatIsBuriedOrSpillsGivesAWarning) {
    const Baked baked = bake(R"(shader = "ramp.glsl"
        tilt = 0
        pad.basin = { at = [0, -2, 0], size = [4, 4], shoulder = 1 })");
    const auto warningsOf = [&](const std::string& keys) {
        return join(levelOn(baked, "pool.p = {" + keys + "}").warnings, "\n");
    };
    EXPECT_EQ(warningsOf("at = [0, 1, 0], size = [8, 8]"), "");
    EXPECT_CONTAINS(warningsOf("at = [0, -1, 0], size = [8, 8]"),
                    "pool 'p' lies under the ground, at a height of -3.0");
    EXPECT_CONTAINS(warningsOf("at = [0, 1, 0], size = [8, 2]"), "pool 'p' ends");
    EXPECT_CONTAINS(warningsOf("at = [0, 3, 0], size = [8, 8]"),
                    "ends 1.0 m above the ground at [-4.0, -4.0]");
}

TEST_F(Terrains, ThingsStandOnItAndRaysMeetIt) {
    const Baked baked = bake(R"(shader = "ramp.glsl"
        layer.all = { material = "land_soil", surface = "soft" }
        hole.well = { at = [-10, -10], radius = 2 })");
    const AssembledLevel built = levelOn(baked, R"(
        spawn.at = [10, 0, 10]
        marker.m = { kind = "ammo", at = [0, 1, 10] }
        lamp.l = { at = [10, 5, 0], absolute = true }
        camera.c = { at = [0, 2, 0], look_at = [0, 2, -10] }
        place.row = { mesh = "cube", at = [0, 0, 5], count = 2, step = [10, 0, 0] }
        place.sky = { mesh = "cube", at = [0, 9, 15], absolute = true }
        place.tilted = { mesh = "cube", at = [-10, 0, 10], lean = 1 })");
    const Level& level = built.level;
    EXPECT_LT(level.extent.min.y, -6);
    EXPECT_NEAR(level.spawn.position.y, 3, 0.002);
    EXPECT_NEAR(level.markers[0].position.y, 3, 0.002);
    EXPECT_EQ(level.lamps[0].position.y, 5);
    EXPECT_NEAR(std::tan(level.cameras[0].pitch), -0.2, 0.001);
    const auto transformOf = [&](const std::string& name) {
        return std::ranges::find(built.model.nodes, name, &Node::name)->transform;
    };
    EXPECT_NEAR(transformOf("row.1")[3].y, 1, 0.002);
    EXPECT_NEAR(transformOf("row.2")[3].y, 2, 0.002);
    EXPECT_EQ(transformOf("sky")[3].y, 9);
    EXPECT_LT(glm::distance(vec3(transformOf("tilted")[1]), glm::normalize(vec3(-0.1F, 1, -0.2F))),
              0.005F);
    ASSERT_EQ(built.warnings.size(), 1U);
    EXPECT_CONTAINS(built.warnings[0], "'sky'");

    const Collision collision(level.colliders);
    const std::optional<RayHit> hit = collision.cast({15, 20, -5}, {0, -1, 0}, 50);
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->position.y, 0.5, 0.002);
    EXPECT_EQ(hit->surface, SurfaceType::Soft);
    EXPECT_FALSE(collision.cast({-10, 20, -10}, {0, -1, 0}, 50)) << "neither ground nor a slab";
}

TEST_F(Terrains, ItsOccludersLieUnderTheGroundAndClearOfATunnel) {
    const Baked baked = bake("shader = 'ramp.glsl'\ntilt = 0\ncliff = 10");
    const Level level =
        levelOn(baked,
                "place.tunnel = { mesh = 'long', at = [16, 0, 0], yaw = 90, absolute = true }")
            .level;
    const auto isHidden = [&](vec3 point) {
        return std::ranges::any_of(level.occluders, [&](const Occluder& box) {
            return box.yaw == 0 &&
                   glm::all(glm::lessThan(glm::abs(point - box.centre), box.size / 2.0F));
        });
    };
    EXPECT_TRUE(isHidden({17, 8, 10}));
    EXPECT_FALSE(isHidden({17, 2.2F, 0}));
    Random random(2);
    for (int trial = 0; trial < 2000; ++trial) {
        const vec2 place = random.inBox(vec3(-20), vec3(20));
        ASSERT_FALSE(isHidden({place.x, baked.ground.height(place) - 0.3F, place.y}));
    }
}

TEST_F(Terrains, OnlyItsOwnTableAndTheExtentShapeIt) {
    const std::string terrain = "level.terrain.shader = 'ramp.glsl'\n";
    const std::string alone = plan(kTerrainId, terrain);
    EXPECT_EQ(plan(kTerrainId,
                   terrain + "level.place.a.mesh = 'pallet'\nlevel.extent.max = [20, 50, 20]"),
              alone);
    EXPECT_NE(plan(kTerrainId, terrain + "level.extent.max = [30, 12, 20]"), alone);
    EXPECT_FALSE(load("[level]").tables.contains(kTerrainId));
    EXPECT_FALSE(contains(plan("level", terrain), "asphalt"));
    EXPECT_CONTAINS(plan("level", terrain + "[level.slab]"), "asphalt");
}

TEST_F(Terrains, WhatCannotBeMeantIsPointedOut) {
    const Baked baked = bake(R"(shader = "ramp.glsl"
        road.wall.points = [[10, 0, 0], [10, 30, 5]]
        pad.lost = { at = [900, 900], radius = 5 }
        hole.well = { at = [0, 0], radius = 2 })");
    EXPECT_EQ(baked.warnings, Texts({"pad 'lost' lies off the terrain",
                                     "road 'wall' is steeper than 45 degrees at [10.0, 0.0]"}));
    EXPECT_CONTAINS(errorOf([&] { levelOn(baked, "spawn.at = [0, 0, 0]"); }),
                    "level.toml:1: the spawn has no floor");
}

TEST_F(Terrains, ARecipesOwnPlainRockStaysPlain) {
    for (const std::string name : {"rock", "soil", "turf"}) {
        EXPECT_FALSE(contains(plan("material/" + name, "material." + name + ".colour = '#808080'"),
                              "texture"));
    }
}

TEST_F(Terrains, MistakesNameTheirPlaceAndCause) {
    folder.write("none.glsl", "float hight(vec2 p) { return 0.0; }");
    folder.write("clash.glsl", "uniform float spacing = 1; float height(vec2 p) { return 0.0; }");
    folder.write("wild.glsl", "float height(vec2 p) { return p.x > 19.9 ? 1e6 : 0.0; }");
    folder.write("nan.glsl", "float height(vec2 p) { return sqrt(9.0 - p.y); }");
    folder.write("solid.glsl", "\nfloat height(vec3 p) { return 0.0; }");
    const std::string ramp = "shader = 'ramp.glsl'\n";
    for (const auto& [table, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "r.toml:4: a terrain needs a 'shader' or an 'image'"},
             {"shadre = 'ramp.glsl'", "did you mean 'shader'"},
             {"shader = 'none.glsl'", "none.glsl:1: a terrain's shader must define float height"},
             {"shader = 'nan.glsl'", "NaN or infinite at [-20, 9.5];"},
             {"shader = 'solid.glsl'", "solid.glsl:2: it must be float height(vec2 p)"},
             {"shader = 'clash.glsl'", "has the key 'spacing' already"},
             {"shader = 'wild.glsl'", "the height at [20, -20] is 1000000 m"},
             {"image = 'a.png'", "r.toml:5: 'image' and 'heights' go together"},
             {ramp + "clif = 3", "did you mean 'cliff'"},
             {ramp + "min = [30, 0]", "'min' must be below 'max'"},
             {ramp + "min = [50, 50]\nmax = [60, 60]", "wholly outside"},
             {ramp + "road.a.points = [[0, 0]]", "r.toml:6: road 'a' needs at least two points"},
             {ramp + "road.a.points = [[0, 0], [0, 5, 0]]",
              "points 1 and 2 of road 'a' lie on one spot"},
             {ramp + "road.a.points = [[0, 0], [5]]", "takes [x, z] or [x, y, z]"},
             {ramp + "road.a.points = [[0, 0], [9000, 0]]", "limit of 5000 m"},
             {ramp + "pad.a.at = [0, 0]", "needs a 'size' or a 'radius'"},
             {ramp + "pad.soil = { at = [0, 0], radius = 1 }", "a name of their own"},
             {ramp + "layer.a.material = 'rokc'", "there is no material 'rokc'"},
             {ramp + "layer.a = { material = 'land_rock', slope = [50, 10] }", "[least, most]"},
             {ramp + "layer.a = { material = 'land_rock', mask = 'south' }",
              "does not define float south("}}) {
        EXPECT_CONTAINS(errorIn(table), cause);
    }
    EXPECT_CONTAINS(errorOf([&] {
                        bake(ramp + "spacing = 0.1",
                             "extent = { min = [-500, 0, -500], max = [500, 9, 500] }");
                    }),
                    "give it a wider 'spacing'");
}

}  // namespace
}  // namespace salt::test
