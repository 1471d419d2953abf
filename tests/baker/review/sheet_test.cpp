#include <gtest/gtest.h>

#include "baker/review/sheet.hpp"

#include "common/cache/cache.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

/// Of the bright pixels on a sheet with one black panel.
Bounds inkOf(const std::string& caption) {
    const Image<Rgba8> sheet = review::layOutSheet({{{64, 4}, caption}}, 1);
    Bounds ink;
    for (int y = 0; y < sheet.height; ++y) {
        for (int x = 0; x < sheet.width; ++x) {
            if (sheet.at(x, y)[0] > 90) {
                ink.add(vec3(x, y, 0));
            }
        }
    }
    return ink;
}

TEST(Sheet, ALevelsPlanTellsGroundThatCannotBeReached) {
    const test::Scratch folder;
    folder.write("a.toml", R"(format = 1
        material.plain = {}
        [level]
        extent = {min = [-8, -1, -8], max = [8, 9, 8]}
        slab.material = "plain"
        spawn.at = [4, 0, 6]
        barrier.wall = {min = [-0.2, 0, -8], max = [0.2, 5, 8]})");
    ASSERT_EQ(run(folder, "saltbake build a.toml -o a --only level").status, 0);
    const Cache cache(folder / "a");
    const auto read = [&](const std::string& path) { return cache.read(path); };
    const Image<Rgba8> plan =
        review::drawPanels(cache.manifest(), read, {{"level"}, 64}, "").at(0).picture;
    EXPECT_GT(plan.at(16, 20)[0], 2 * plan.at(16, 20)[1]);
    EXPECT_GT(plan.at(48, 20)[1], 2 * plan.at(48, 20)[0]);
}

TEST(Sheet, ACaptionIsUtf8AndStaysOnItsCard) {
    const Bounds plain = inkOf("e");
    const Bounds accented = inkOf("é");
    ASSERT_FALSE(plain.empty());
    EXPECT_NEAR(accented.max.x, plain.max.x, 1);
    EXPECT_EQ(accented.max.y, plain.max.y);
    EXPECT_LT(accented.min.y, plain.min.y);

    const Bounds tooLong = inkOf(std::string(40, 'H'));
    EXPECT_NEAR(tooLong.size().x, 64, 8);
    EXPECT_TRUE(inkOf("").empty());
}

}  // namespace
}  // namespace salt::test
