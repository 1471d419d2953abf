#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/image/png.hpp"
#include "common/math/vectors.hpp"
#include "tests/support/likeness.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

struct Shot {
    const char* name;
    const char* recipe;
    const char* arguments;
};

void PrintTo(const Shot& shot, std::ostream* out) {  // NOLINT(readability-identifier-naming)
    *out << shot.arguments;
}

// Between them they show every pass. Motion blur needs the frame before to have been drawn.
constexpr auto kShots = std::to_array<Shot>({
    {"lane_low", "port", "--preset low --camera lane"},
    {"lane_high", "port", "--preset high --camera lane"},
    {"quay_low", "port", "--preset low --camera quay"},
    {"berth_high", "port", "--preset high --camera title"},
    {"warehouse_high", "port", "--preset high --camera warehouse"},
    {"sun_medium", "port", "--preset medium --camera overview"},
    {"hound_high", "port", "--preset high --autoplay --seconds 42.45 --draw-from 99"},
    {"wounded_low", "port", "--preset low --seconds 34 --draw-from 99"},
    {"firing_low", "port", "--preset low --autoplay --seconds 34.17 --draw-from 99"},
    {"wreck_high", "port", "--preset high --autoplay --seconds 43.6 --draw-from 99"},
    {"turning_high", "port", "--preset high --autoplay --seconds 42.1 --draw-from 42.08"},
    {"settings_low", "port", "--preset low --screen settings"},
    {"quarry_low", "quarry", "--preset low --camera title"},
    {"brine_high", "quarry", "--preset high --camera brine"},
    {"sprites_start", "graveyard", ""},
    {"raycast", "graveyard", "--camera crossing --shadows raycast"},
    {"raycast_half", "graveyard", "--camera crossing --shadows raycast --half-shadows"},
    {"packed", "graveyard", "--camera crossing --shadows packed"},
    {"packed_half", "graveyard", "--camera crossing --shadows packed --half-shadows"},
    {"shadowmap", "graveyard", "--camera crossing --shadows shadowmap"},
    {"shadowmap_half", "graveyard", "--camera crossing --shadows shadowmap --half-shadows"},
});

/// A processor without AVX or fused multiply-adds differs by up to 0.005 and 0.32.
constexpr Difference kTolerance{.overall = 0.05F, .worstPatch = 1};

/// A GPU filters textures in its own way, so these hide any from EGL.
constexpr const char* kInSoftware =
    "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json "
    "MESA_LOADER_DRIVER_OVERRIDE=none";

class Golden : public testing::TestWithParam<Shot> {};

TEST_P(Golden, LooksAsItDid) {
    const Shot& shot = GetParam();
    const std::string drawn = buildPath(fmt::format("tests/pictures/{}.png", shot.name));
    const std::string golden =
        sourcePath(fmt::format("tests/runtime/pictures/golden/{}.png", shot.name));
    std::filesystem::create_directories(buildPath("tests/pictures"));
    const Result result =
        run(Scratch(),
            fmt::format("{} saltplay '{}' --headless --gl-debug --size 320x180 {} --shot '{}'",
                        kInSoftware, bakedCache(shot.recipe), shot.arguments, drawn));
    ASSERT_EQ(result.status, 0) << result.err;
    if (std::getenv("SALT_UPDATE_PICTURES") != nullptr) {
        writeFile(golden, readFile(drawn));
        GTEST_SKIP() << "wrote " << golden;
    }
    const Difference difference =
        perceivedDifference(decodePng(readFile(drawn), drawn), decodePng(readFile(golden), golden));
    fmt::print("{} differs by {:.3f} overall, and {:.3f} in its worst patch\n", shot.name,
               difference.overall, difference.worstPatch);
    EXPECT_TRUE(difference.overall <= kTolerance.overall &&
                difference.worstPatch <= kTolerance.worstPatch)
        << "compare " << drawn << " with " << golden
        << "; if the change is meant, run tools/update-pictures";
}

INSTANTIATE_TEST_SUITE_P(Pictures, Golden, testing::ValuesIn(kShots),
                         [](const auto& shot) { return std::string(shot.param.name); });

TEST(PerceivedDifference, IsInLabUnitsOverlooksDitherAndFindsASmallFault) {
    const auto flat = [](Rgba8 colour) {
        Image<Rgba8> picture(128, 128);
        std::ranges::fill(picture.pixels, colour);
        return picture;
    };
    // sRGB's red is L* 53.24, a* 80.09, b* 67.20.
    EXPECT_NEAR(perceivedDifference(flat({0, 0, 0, 255}), flat({255, 0, 0, 255})).overall,
                glm::length(vec3(53.24F, 80.09F, 67.20F)), 0.1);

    const Image<Rgba8> grey = flat({120, 120, 120, 255});
    Image<Rgba8> other = grey;
    for (int index = 0; index < 128 * 128; ++index) {
        other.pixels[index][1] = (index + index / 128) % 2 == 0 ? 118 : 122;
    }
    EXPECT_LT(perceivedDifference(grey, other).overall, kTolerance.overall);

    other = grey;
    for (int index = 0; index < 9; ++index) {
        other.at(10 + index % 3, 10 + index / 3) = {0, 0, 0, 255};
    }
    EXPECT_LT(perceivedDifference(grey, other).overall, kTolerance.overall);
    EXPECT_GT(perceivedDifference(grey, other).worstPatch, kTolerance.worstPatch);
}

}  // namespace
}  // namespace salt::test
