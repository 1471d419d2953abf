#include <gtest/gtest.h>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

class OtherReaders : public testing::TestWithParam<const char*> {};

TEST_P(OtherReaders, TheKhronosValidatorAndThreeJsReadEveryGlb) {
    const std::string list = fmt::format("find '{}' -name '*.glb'", bakedCache(GetParam()));
    const Result validated = run(Scratch(), fmt::format("{} | xargs node '{}'", list,
                                                        sourcePath("tests/node/validate.mjs")));
    EXPECT_EQ(validated.status, 0) << validated.out << validated.err;

    std::vector<std::string> files = split(run(Scratch(), list).out, '\n');
    std::erase(files, "");
    EXPECT_GE(files.size(), 4U);
    const Result read = run(
        Scratch(), fmt::format("{} | xargs node '{}'", list, sourcePath("tests/node/read.mjs")));
    EXPECT_EQ(read.status, 0) << read.err;
    EXPECT_GE(split(read.out, '\n').size(), files.size());
}

INSTANTIATE_TEST_SUITE_P(Of, OtherReaders, testing::Values("yard", "port", "quarry", "graveyard"));

/// Bakes and plays with the programs in `bin`, and fails if they touch the checkout.
void expectStandsAlone(const Scratch& folder, const std::string& bin) {
    const Result result =
        run(folder,
            fmt::format("mkdir elsewhere && cd elsewhere && unset MESA_SHADER_CACHE_DIR && "
                        "trace='strace -f --seccomp-bpf -e trace=%file -A -o trace' && "
                        "export PATH=/usr/bin && $trace {0}/saltbake build yard --quality low && "
                        "$trace {0}/saltplay out/yard --headless --size 160x90 --shot shot.png",
                        folder / bin));
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_GT(readText(folder / "elsewhere/shot.png").size(), 5000U);
    const std::string trace = readText(folder / "elsewhere/trace");
    EXPECT_CONTAINS(trace, "manifest.json");
    EXPECT_FALSE(contains(trace, '"' + sourcePath("")));
}

TEST(Delivery, InstalledProgramsBakeAndPlayWithoutTheCheckout) {
    const Scratch folder;
    ASSERT_EQ(run(folder, fmt::format("cmake --install '{}' --prefix usr", buildPath(""))).status,
              0);
    expectStandsAlone(folder, "usr/bin");
}

TEST(Delivery, SoDoesThePackage) {
    const Scratch folder;
    const Result packed = run(
        folder, fmt::format("cpack --config '{}' -B . >&2 && dpkg-deb -x saltworks_*.deb root && "
                            "dpkg-deb -f saltworks_*.deb Depends",
                            buildPath("CPackConfig.cmake")));
    ASSERT_EQ(packed.status, 0) << packed.err;
    EXPECT_CONTAINS(packed.out, "libsdl2");
    expectStandsAlone(folder, "root/usr/bin");

    const Result named = run(folder, R"sh(test -s root/usr/lib/libsaltworks_cache.a
        dpkg-deb -f saltworks_*.deb Suggests | tr -s ', ' '\n' | sort > suggested
        for name in $(grep -oP '[:;]-l\K\w+' root/usr/share/cmake/*/SaltworksTargets.cmake); do
            realpath -s "$(g++ -print-file-name=lib$name.so)"
        done > needed
        grep -rhoP '#include <\K.*/.*(?=>)' root/usr/include | sed 's,^,/usr/include/,' >> needed
        xargs dpkg -S < needed | cut -d : -f 1 | sort -u | diff - suggested)sh");
    EXPECT_EQ(named.status, 0) << named.out << named.err;
}

TEST(Delivery, EachProgramLinksOnlyItsOwnLibraries) {
    const auto needs = [](const char* program) {
        return run(Scratch(), fmt::format("ldd \"$(command -v {})\"", program)).out;
    };
    EXPECT_CONTAINS(needs("saltplay"), "libSDL2");
    EXPECT_FALSE(contains(needs("saltplay"), "assimp"));
    EXPECT_CONTAINS(needs("saltbake"), "assimp");
    EXPECT_FALSE(contains(needs("saltbake"), "libSDL2"));
}

TEST(Delivery, NoZstdThatIsLoadedAtRunTimeCanChangeTheBytes) {
    // The weak symbols are hooks for tracing, which only observe.
    const Result symbols = run(Scratch(), "nm -D --no-weak \"$(command -v saltbake)\"");
    EXPECT_CONTAINS(symbols.out, "curl_easy_init");
    EXPECT_FALSE(contains(symbols.out, "ZSTD_"));
}

}  // namespace
}  // namespace salt::test
