#include "tests/released/released.hpp"

namespace salt::test {
namespace {

class ReleasedNames : public Released, public testing::WithParamInterface<const char*> {};

TEST_P(ReleasedNames, StillWork) {
    const Result result = succeed(fmt::format(R"(python3 -B '{}' {} "$old")",
                                              sourcePath("tests/released/survey.py"), GetParam()));
    EXPECT_CONTAINS(result.out, "names work");
}

INSTANTIATE_TEST_SUITE_P(Of, ReleasedNames,
                         testing::Values("saltbake", "saltplay", "recipes", "shaders"));

TEST_F(Released, CMakeProjectBakes) {
    scratch.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(user NONE)
find_package(Saltworks REQUIRED)
saltworks_bake(assets RECIPE pack.toml OPTIONS --quality medium)
saltworks_bake(more RECIPE pack.toml OUTPUT elsewhere)
)");
    scratch.write("pack.toml", "format = 1\nsound.tick.layers.hiss.source = 'noise'\n");
    succeed(fmt::format(R"(cmake --install '{}' --prefix usr
        cmake -B b -G Ninja -DCMAKE_PREFIX_PATH="$PWD/usr"
        ninja -C b)",
                        buildPath("")));
    EXPECT_EQ(json("b/assets/manifest.json")["quality"].text(), "medium");
    EXPECT_EQ(json("b/elsewhere/manifest.json")["quality"].text(), "high");
}

}  // namespace
}  // namespace salt::test
