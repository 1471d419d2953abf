#include <gtest/gtest.h>

#include <set>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

struct Circumstance {
    std::string name;
    std::string bake;  ///< a line of bash that ends in the start of a `saltbake build yard`
};

void PrintTo(const Circumstance& circumstance, std::ostream* stream) {  // NOLINT: GoogleTest's name
    *stream << circumstance.name;
}

class ExactBytes : public testing::TestWithParam<Circumstance> {};

TEST_P(ExactBytes, TheYardHasItsCommittedHashesAndOneManifest) {
    const Scratch folder;
    const Result baked = run(folder, GetParam().bake + " --quality low -o ~+/yard");
    ASSERT_EQ(baked.status, 0) << baked.err;
    const Result compared =
        run(folder, fmt::format("cd \"$(dirname \"$(find . -name manifest.json)\")\"\n"
                                "find -- * -type f ! -name manifest.json | LC_ALL=C sort | "
                                "xargs sha256sum | diff - '{}'\n"
                                "cmp manifest.json '{}/manifest.json'",
                                sourcePath("tests/product/yard.sha256"), bakedCache("yard")));
    EXPECT_EQ(compared.status, 0) << compared.out << compared.err
                                  << "If this change is meant, run tools/update-hashes.";
}

INSTANTIATE_TEST_SUITE_P(
    Under, ExactBytes,
    testing::Values(
        Circumstance{"ManyThreadsAnotherPathAndDirtyMemory",
                     "mkdir -p 'a b/ç' && cd 'a b/ç' && TZ=Pacific/Kiritimati MALLOC_PERTURB_=165 "
                     "saltbake build yard -j 7"},
        Circumstance{"OneThreadDecimalCommasAnd128BitVectors",
                     "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 && "
                     "export LOCPATH=$PWD LC_ALL=de_DE.UTF-8 TZ=America/St_Johns && "
                     "[ \"$(locale decimal_point)\" = , ] && "
                     "LP_NATIVE_VECTOR_WIDTH=128 saltbake build yard -j 1"},
        Circumstance{"ClangUnoptimisedOnSse2",
                     "GALLIUM_OVERRIDE_CPU_CAPS=sse2 MESA_SHADER_CACHE_DISABLE=true "
                     "GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2,-AVX,-FMA4 '" +
                         buildPath("parent/_deps/saltworks-build/bin/saltbake") + "' build yard"}),
    testing::PrintToStringParamName());

class ExactLevel : public testing::TestWithParam<std::string> {};

TEST_P(ExactLevel, HasItsCommittedHashes) {
    const Result compared = run(
        Scratch(),
        fmt::format("cd '{}'; find -- * -type f ! -name manifest.json | LC_ALL=C sort | "
                    "xargs sha256sum | diff - '{}'",
                    bakedCache(GetParam()), sourcePath("tests/product/" + GetParam() + ".sha256")));
    EXPECT_EQ(compared.status, 0) << compared.out << compared.err
                                  << "If this change is meant, run tools/update-hashes.";
}

INSTANTIATE_TEST_SUITE_P(The, ExactLevel, testing::Values("port", "quarry"));

// The yard has no terrain, plants, solids or scripts.
TEST(ExactLand, IsTheSameFromAnotherCompilerOnSse2) {
    const Scratch folder;
    folder.write("hill.glsl", R"(#include <land.glsl>
        float height(vec2 p) { return 9.0 * fbm2(p, 30.0, 4, 0.5, 1); })");
    folder.write("land.toml", fmt::format(R"(format = 1
        mesh.tree = {{ prop = "tree", height = 4 }}
        mesh.rails = {{ script = "{0}/props/track.lua", length = 4 }}
        [mesh.rock]
        solid = "{0}/solids/boulder.glsl"
        bounds = {{ min = [-2, -1, -2], max = [2, 2, 2] }}
        cells = 16
        [level]
        extent = {{ min = [-8, -9, -8], max = [8, 9, 8] }}
        place.rails = {{ mesh = "rails", at = [4, 0, 4], yaw = 30, lean = 1 }}
        scatter.wild = {{ mesh = ["tree", "rock"], density = 0.03 }}
        [level.terrain]
        shader = "hill.glsl"
        erosion = 0.6
        road.track = {{ points = [[-8, 1], [0, 0], [8, -3]], width = 2 }})",
                                          sourcePath("baker/library/recipes/quarry")));
    const Result result =
        run(folder, fmt::format("only='land.toml --quality low --only level --only level/terrain'\n"
                                "saltbake build $only -o first --store first-store\n"
                                "GALLIUM_OVERRIDE_CPU_CAPS=sse2 MESA_SHADER_CACHE_DISABLE=true "
                                "'{}' build $only -o second --store second-store\n"
                                "test -s first/level/colliders.bin; diff -rq first second",
                                buildPath("parent/_deps/saltworks-build/bin/saltbake")));
    EXPECT_EQ(result.status, 0) << result.out << result.err;
}

TEST(ExactMaths, GeneratorsAndTheGameCallNoneOfLibmsLooseFunctions) {
    std::set<std::string> loose;
    for (const char* name : {"sin",   "cos",  "tan",   "sincos", "asin", "acos", "atan",
                             "atan2", "sinh", "cosh",  "tanh",   "exp",  "exp2", "expm1",
                             "log",   "log2", "log10", "log1p",  "pow",  "cbrt", "hypot"}) {
        loose.insert({name, name + std::string("f")});
    }
    // baker/review only draws pictures for people, and shapes no cache.
    const Result symbols = run(
        Scratch(), fmt::format("cd '{}' && find baker common runtime/shooter/sim "
                               "runtime/stealth/sim -name 'libsalt_*.a' "
                               "! -path 'baker/review/*' ! -path 'baker/export/*' | xargs nm -uA",
                               buildPath("")));
    ASSERT_CONTAINS(symbols.out, "libsalt_shooter_sim.a");
    for (const std::string& line : split(symbols.out, '\n')) {
        EXPECT_FALSE(loose.contains(line.substr(line.rfind(' ') + 1))) << line;
    }
}

}  // namespace
}  // namespace salt::test
