#include <gtest/gtest.h>

#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

/// Whether `header` is found by the command that compiles `source`.
bool sees(const std::string& source, const std::string& header) {
    static const Value commands = parseJson(readText(buildPath("compile_commands.json")), "");
    const Scratch folder;
    folder.write("probe.cpp", fmt::format("#if __has_include(\"{}\")\nfound\n#endif\n", header));
    for (const Value& entry : commands.items()) {
        if (entry["file"].text() == sourcePath(source)) {
            const std::string& command = entry["command"].text();
            const Result result =
                run(folder, command.substr(0, command.find(" -Winvalid-pch")) + " -E -P probe.cpp");
            EXPECT_EQ(result.status, 0) << result.err;
            return contains(result.out, "found");
        }
    }
    fail("{}: is not compiled", source);
}

TEST(Layers, ALibrarySeesOnlyWhatItUses) {
    EXPECT_TRUE(sees("baker/pipeline/graph/bake.cpp", "baker/pipeline/recipe/recipe.hpp"));
    EXPECT_FALSE(sees("baker/pipeline/recipe/recipe.cpp", "baker/pipeline/graph/bake.hpp"));
    EXPECT_FALSE(sees("baker/kit/geometry/mesh.cpp", "baker/pipeline/graph/asset.hpp"));
    EXPECT_TRUE(sees("runtime/shooter/sim/player.cpp", "common/cache/cache.hpp"));
    EXPECT_FALSE(sees("runtime/shooter/sim/player.cpp", "runtime/platform/window.hpp"));
    EXPECT_FALSE(sees("common/cache/cache.cpp", "common/gl/headless_context.hpp"));
}

TEST(Layers, ItMayUseOnlyWhatIsBelowIt) {
    const auto mayUse = [](const char* user, const char* used) {
        const Scratch folder;
        folder.write("try.cmake", fmt::format("cmake_policy(VERSION 3.25)\ninclude([[{}]])\n"
                                              "salt_check_may_use({} {})",
                                              sourcePath("cmake/layers.cmake"), user, used));
        return run(folder, "cmake -P try.cmake").status == 0;
    };
    EXPECT_TRUE(mayUse("baker/kinds/mesh", "baker/kit/geometry"));
    EXPECT_TRUE(mayUse("runtime/engine/render", "runtime/engine/assets"));
    EXPECT_TRUE(mayUse("runtime/platform", "common/cache"));
    EXPECT_FALSE(mayUse("baker/kinds/mesh", "baker/library"));
    EXPECT_FALSE(mayUse("baker/kit/glsl", "baker/pipeline/graph"));
    EXPECT_FALSE(mayUse("runtime/shooter/view", "runtime/stealth/sim"));
    EXPECT_FALSE(mayUse("runtime/app", "baker/base"));
    EXPECT_FALSE(mayUse("common/cache", "runtime/platform"));
    EXPECT_FALSE(mayUse("baker/new", "baker/base"));
}

TEST(Configuring, PutsInTheKeyTheFlagsAndHeadersThatShapeBytes) {
    const auto librariesWith = [](const std::string& setUp) {
        const Scratch folder;
        const Result result =
            run(folder, fmt::format("{}\ncmake -S '{}' -B b -G Ninja", setUp, sourcePath("")));
        EXPECT_EQ(result.status, 0) << result.err;
        return parseJson(readText(folder / "b/baker/key.json"), "key.json")["libraries"];
    };
    const Value plain = librariesWith("");
    EXPECT_EQ(librariesWith("export CXXFLAGS='-O3 -g -Wundef'"), plain);
    const Value other = librariesWith(R"(cp -r /usr/include/nlohmann .
        echo '#define OTHER' >> nlohmann/detail/macro_scope.hpp
        export CXXFLAGS=-ffast-math CPLUS_INCLUDE_PATH=$PWD)");
    for (const std::string& name : plain.keys()) {
        EXPECT_EQ(other[name] != plain[name], name == "compiler flags" || name == "nlohmann-json")
            << name;
    }
    EXPECT_TRUE(plain.has("compiler flags") && plain.has("nlohmann-json"));
}

}  // namespace
}  // namespace salt::test
