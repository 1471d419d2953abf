#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "common/cache/cache.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/level/navigation.hpp"
#include "common/cache/model/glb.hpp"
#include "common/core/json.hpp"
#include "tests/support/support.hpp"

namespace salt {
namespace {

/// Bakes the port's level alone, which is quick as it needs no texture, and returns the report.
Value bake(const test::Scratch& folder, const std::string& flags,
           const std::string& store = test::buildPath("tests/store")) {
    const test::Result result = test::run(
        folder, fmt::format("saltbake build port -o port --quality low --only level/mission --json "
                            "--store '{}' {}",
                            store, flags));
    EXPECT_EQ(result.status, 0) << result.err;
    return parseJson(result.out, "report");
}

int countContainers(const Cache& cache, const Level& level) {
    return static_cast<int>(std::ranges::count_if(level.placements, [&](const Placement& placed) {
        return cache.manifest().find("mesh/" + placed.mesh)->generator == "container";
    }));
}

std::size_t countTriangles(const Cache& cache) {
    std::size_t triangles = 0;
    const Model model = readGlb(cache.read(kLevelModelPath), kLevelModelPath);
    for (const Node& node : model.nodes) {
        for (const Primitive& primitive : node.primitives) {
            triangles += primitive.indices.size() / 3;
        }
    }
    return triangles;
}

void expectPlayable(const Cache& cache, const Level& level) {
    const Navigation grid = readNavigation(cache.read(kNavigationPath), kNavigationPath);
    EXPECT_GT(grid.cover.size(), 200U);
    for (const Marker& marker : level.markers) {
        const SpotId spot = grid.nearest(marker.position, marker.radius);
        ASSERT_NE(spot, kNoSpot) << marker.name;
        EXPECT_EQ(grid.spots[spot].region, 0) << marker.name << " takes a jump";
    }
    // The warehouse's gallery, the bridge, and the roof that it leads to.
    for (const vec3 high : {vec3(-30, 3.2F, 16.8F), vec3(13, 2.6F, -7.6F), vec3(8.3F, 2.6F, -4)}) {
        const SpotId spot = grid.nearest(high, 0.5F);
        EXPECT_TRUE(spot != kNoSpot && grid.spots[spot].region == 0) << high.x;
    }
}

TEST(Port, IsRichAndPlayableAndDiffersWithTheSeed) {
    const test::Scratch folder;
    std::set<std::vector<std::string>> layouts;
    for (const char* flags : {"", "--set level.seed=2", "--set level.seed=3"}) {
        SCOPED_TRACE(flags);
        const std::string warnings = toJson(bake(folder, flags)["warnings"]);
        EXPECT_EQ(warnings, "[]");
        const Cache cache(folder / "port");
        const Level level = readLevel(cache.readJson(kLevelPath));
        EXPECT_GE(level.placements.size(), 300U);
        EXPECT_GE(countContainers(cache, level), 47);
        EXPECT_GE(level.labels.size(), 96U);
        EXPECT_GE(countTriangles(cache), 800'000U);
        EXPECT_EQ(std::ranges::count(level.markers, "relay", &Marker::kind), 3);
        EXPECT_EQ(std::ranges::count(level.movers, Motion::Lever, &Mover::motion), 3);
        for (const char* name :
             {"title", "lane", "wall", "tarp", "warehouse", "quay", "crane", "overview"}) {
            EXPECT_NO_THROW(level.camera(name));
        }
        expectPlayable(cache, level);
        std::vector<std::string> layout;
        for (const Placement& placed : level.placements) {
            layout.push_back(placed.name);
        }
        layouts.insert(layout);
    }
    EXPECT_EQ(layouts.size(), 3U);
}

TEST(Port, AChangedPropRebuildsOnlyItselfAndWhatHoldsIt) {
    const test::Scratch folder;
    // A store of its own, as the shared one may hold the changed prop from an earlier run.
    bake(folder, "", "store");
    const Manifest before = Cache(folder / "port").manifest();
    const Value report = bake(folder, "--set mesh.big_reel.radius=1.1", "store");
    EXPECT_CONTAINS(toJson(report["built"]), "mesh/big_reel");
    for (const Value& id : report["built"].items()) {
        EXPECT_TRUE(id.text() == "mesh/big_reel" || id.text().starts_with("level")) << id.text();
    }
    std::vector<std::string> changed;
    const Cache after(folder / "port");
    for (const AssetEntry& asset : after.manifest().assets) {
        if (asset.files != before.find(asset.id)->files && asset.id != "level/mission") {
            changed.push_back(asset.id);
        }
    }
    EXPECT_EQ(changed, (std::vector<std::string>{"level", "mesh/big_reel"}));
}

}  // namespace
}  // namespace salt
