#include <gtest/gtest.h>

#include <cmath>

#include "common/core/text.hpp"
#include "common/math/random.hpp"
#include "runtime/engine/replay/replay.hpp"
#include "tests/support/support.hpp"

namespace salt::inline engine::replay {
namespace {

using test::errorOf;

const std::string kRuns = "\n3 0 1 0.1 -1e-07 8\n1 -0 0 0 0 0\n";
const std::string kToday = R"({"cache":"c","format":2,"game":"g","scene":"s","start":{"a":1},)"
                           R"("state_hash":"h","ticks":4,"world":"w"})" +
                           kRuns;
const std::string kOldLevel =
    R"({"cache":"c","format":1,"start":{"a":1},"state_hash":"h","ticks":4})" + kRuns;
const std::string kOldScene =
    "{\n\"cache\": \"c\",\n\"format\": 1,\n\"keys\": \"0169@3\",\n\"scene\": \"s\",\n"
    "\"state_hash\": \"h\"\n}\n";

TEST(ReplayFile, IsWrittenAsItIsRead) {
    const Replay replay = read(kToday, "r");
    EXPECT_EQ(replay.inputs.at(2), (Input{{0, 1}, {0.1F, -1e-7F}, 8}));
    EXPECT_EQ(replay.origin.world, "w");
    EXPECT_EQ(write(replay), kToday);
}

TEST(ReplayFile, KeepsAnyInputsToTheBit) {
    Random random(5);
    Replay replay{.origin = {.world = "w"}, .inputs = {{.move = vec2(0)}, {.move = vec2(-0.0F)}}};
    for (int run = 0; run < 300; ++run) {
        const Input input{vec2(random.direction()), vec2(random.direction()) * 1e-5F,
                          static_cast<std::uint16_t>(random.next())};
        replay.inputs.insert(replay.inputs.end(), 1 + random.below(3), input);
    }
    const Replay again = read(write(replay), "r");
    EXPECT_EQ(again.inputs, replay.inputs);
    EXPECT_TRUE(std::signbit(again.inputs[1].move.x));
}

TEST(ReplayFile, MigratesBothKindsOfFormatOne) {
    const Replay level = read(kOldLevel, "r");
    EXPECT_EQ(level.origin.game, kShooter);
    EXPECT_FALSE(level.knowsItsWorld());
    EXPECT_EQ(level.start["a"].integer(), 1);
    EXPECT_EQ(level.inputs, read(kToday, "r").inputs);

    const Replay scene = read(kOldScene, "r");
    EXPECT_EQ(scene.origin.game, kStealth);
    EXPECT_EQ(scene.origin.scene, "s");
    // Nothing, west, north-east, south-west, again, and west against east.
    const std::vector<Input> keys = {{}, {{-1, 0}}, {{1, 1}}, {{-1, -1}}, {.buttons = 1}, {}};
    EXPECT_EQ(scene.inputs, keys);
}

TEST(ReplayFile, TakesAByteOrderMarkCrlfAndBlankLines) {
    for (const std::string& text : {kToday, kOldLevel, kOldScene}) {
        const std::string loose = "\xEF\xBB\xBF\r\n" + join(split(text, '\n'), " \r\n\r\n");
        EXPECT_EQ(write(read(loose, "r")), write(read(text, "r")));
    }
}

TEST(ReplayFile, RefusesEveryPrefixAndNamesABadLine) {
    for (const std::string& text : {kToday, kOldLevel, kOldScene}) {
        for (std::size_t length = 0; length + 1 < text.size(); ++length) {
            EXPECT_TRUE(errorOf([&] { read(text.substr(0, length), "r"); }).starts_with("r:"))
                << text.substr(0, length);
        }
    }
    for (const char* line : {"1 0 0 nan 0 0", "1 0 0 0 0 0", "99999999999 0 0 0 0 0", "}"}) {
        EXPECT_CONTAINS(errorOf([&] { read(kToday + line, "r"); }), "r:4:");
    }
}

}  // namespace
}  // namespace salt::inline engine::replay
