#include <filesystem>

#include "common/cache/cache.hpp"
#include "tests/product/shell.hpp"

namespace salt::test {
namespace {

namespace fs = std::filesystem;

/// Sounds of 96,044 and 192,044 bytes, and a material.
const std::string kPack = R"(format = 1
sound.short = { seconds = 1, rate = 48000, layers.hum.source = "tone" }
sound.long = { seconds = 2, rate = 48000, layers.hum.source = "tone" }
material.plain.colour = "#808080"
)";

class Sizes : public Shell {
  protected:
    std::string bake(const std::string& budget, const std::string& flags = "") const {
        folder.write("r.toml", kPack + budget);
        return "saltbake build r.toml -o out " + flags;
    }

    std::int64_t bytesOnDisk() const {
        std::int64_t bytes = 0;
        for (const auto& entry : fs::recursive_directory_iterator(folder / "out")) {
            bytes += entry.is_regular_file() ? static_cast<std::int64_t>(entry.file_size()) : 0;
        }
        return bytes;
    }
};

TEST_F(Sizes, ASummaryAccountsForEveryByteOfTheFolder) {
    folder.write("a.obj",
                 "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
    folder.write("a.mtl", "newmtl a\nmap_Kd a.png\n");
    succeed("convert -size 8x8 xc:red a.png");
    succeed(bake("mesh.one.model = 'a.obj'\nmesh.two.model = 'a.obj'"));  // they share the map
    const Value summary = json("saltbake summary out --json");
    EXPECT_EQ(summary["bytes"].wideInteger(), bytesOnDisk());
    EXPECT_EQ(summary["files"].integer(), 7);
    EXPECT_EQ(toJson(summary["parts"].items()[0]), R"({"bytes":288088,"files":2,"id":"sound/*"})");
    EXPECT_EQ(summary["assets"].items()[0]["id"].text(), "sound/long");
    const std::string text = succeed("saltbake summary out --largest 1").out;
    EXPECT_CONTAINS(text, "288.1 kB");
    EXPECT_CONTAINS(text, "sound/long");
    EXPECT_FALSE(contains(text, "sound/short"));
    EXPECT_CONTAINS(refuse("saltbake summary ."), "manifest.json");
    EXPECT_CONTAINS(refuse("saltbake summary out/sounds/long_0.wav --json"), "needs a cache");
}

TEST_F(Sizes, ABudgetHoldsToTheByteAndLeavesTheOldCacheWhole) {
    succeed(bake(""));
    const std::int64_t bytes = bytesOnDisk();
    succeed(bake(fmt::format("budget.total = '{} B'", bytes)));
    EXPECT_CONTAINS(refuse(bake(fmt::format("budget.total = '{} B'", bytes - 1))),
                    "r.toml:5: the cache would be");
    succeed("cp -r out old");
    EXPECT_CONTAINS(
        refuse(
            bake("[budget]\ntotal = '1 MB'\n'sound/*' = '0.3 mb'", "--set sound.long.seconds=3")),
        "r.toml:7: 'sound/*' would be 384.1 kB, which is 84.1 kB over its budget of 300.0 kB; the "
        "largest: sound/long (288.0 kB), sound/short (96.0 kB)");
    succeed("diff -r out old");
}

TEST_F(Sizes, TheMoreParticularBudgetReplacesTheOther) {
    const std::string budget =
        "[budget]\ntotal = '1 kB'\nlow.total = '1 MiB'\nplay.medium.total = '1M'\n"
        "medium.total = '1 kB'\n";
    refuse(bake(budget));
    succeed(bake(budget, "--quality low"));
    succeed(bake(budget, "--quality medium"));
    succeed(bake(budget, "--set budget.total=1GB"));
    succeed(bake(budget, "--dry-run"));
}

TEST_F(Sizes, AMistakeInABudgetIsNamedBeforeAnyWork) {
    for (const auto& [budget, message] :
         {std::pair("budget = '5 MB'", "'budget' must be a table"),
          {"budget.total = 50", "the budget for 'total' must be a size"},
          {"budget.ultra.total = '1,5 MB'", "the budget for 'total' must be a size"},
          {"budget.total = '50'", "the budget for 'total' must be a size"},
          {"budget.low = '5 MB'", "'low' must be a table"},
          {"budget.hihg.total = '5 MB'", "a budget has no table 'hihg'; did you mean 'high'?"},
          {"budget.'sound/lnog' = '5 MB'", "no asset matches 'sound/lnog'; did you mean 'long'?"},
          {"budget.textures = '5 MB'", "no asset matches 'textures'"}}) {
        const std::string error = refuse(bake(budget));
        EXPECT_CONTAINS(error, std::string("r.toml:5: ") + message);
        EXPECT_FALSE(contains(error, "built"));
    }
}

TEST_F(Sizes, ALevelBringsOnlyTheSoundsAndMachinesThatItCanMeet) {
    folder.write("r.toml", R"(format = 1
material.plain.colour = "#808080"
[level]
extent = { min = [-9, -1, -9], max = [9, 4, 9] }
slab.material = "plain"
sky = { plain = "#808080", size = 64, rain = 0, lightning_interval = 0 }
)");
    const auto brought = [&](const std::string& sets) {
        const Value report = json(
            "saltbake build r.toml --quality low --json --only level/mission --only level/sky "
            "--only level/ambience "
            "--set 'mesh.rifle.part.a={shape=\"box\",material=\"plain\"}' "
            "--set 'mesh.hands.part.a={shape=\"box\",material=\"plain\"}' "
            "--set 'mesh.hound.part.a={shape=\"box\",material=\"plain\"}' " +
            sets);
        return toJson(report["timings"]);
    };
    const std::string walk = brought("");
    const std::string hunt = brought(
        "--set level.sky.rain=0.5 --set level.sea.level=-1 "
        "--set 'level.mission.patrol.a={species=\"hound\",route=[[4,0,4]]}'");
    for (const char* id : {"sound/jump", "sound/rifle_shot", "sound/music_pad", "sound/wind"}) {
        EXPECT_CONTAINS(walk, id);
    }
    for (const char* id :
         {"sound/rain", "sound/sea", "sound/music_drums", "sound/hound_fire", "mesh/hound"}) {
        EXPECT_FALSE(contains(walk, id)) << id;
        EXPECT_CONTAINS(hunt, id);
    }
    for (const char* id : {"/gull", "thunder", "relay", "warehouse", "step_wood"}) {
        EXPECT_FALSE(contains(hunt, id)) << id;
    }
    const std::string listed = brought("--set 'level.sounds=[\"relay_hum\"]'");
    EXPECT_CONTAINS(listed, "sound/relay_hum");
    EXPECT_FALSE(contains(listed, "sound/jump") || contains(listed, "sound/wind"));
}

TEST_F(Sizes, TheStarterSoundsTheSameAsWithTheWholeLibrary) {
    succeed(R"(saltbake init .
        for cache in own all; do
            saltbake build dock.toml --quality low -o $cache \
                --only level/mission --only level/sky --only 'sound/land' \
                --only level/ambience --only level/ground \
                $([ $cache = own ] || echo '--set level.sounds=["*"]')
            saltplay $cache --no-render --autoplay --audio-out $cache.wav
        done
        cmp own.wav all.wav)");
    const auto count = [&](const char* name) {
        return Cache(folder / name).manifest().assets.size();
    };
    EXPECT_LT(count("own") + 10, count("all"));
    succeed("test $(cat own/sounds/* | wc -c) -lt 3000000");
}

}  // namespace
}  // namespace salt::test
