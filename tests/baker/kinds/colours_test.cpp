#include <fmt/core.h>

#include "tests/baker/kinds/planned.hpp"

namespace salt::test {
namespace {

using Colours = Planned;

TEST_F(Colours, AreSpeltAlikeEverywhere) {
    const std::vector<std::array<std::string, 3>> uses = {
        {"material/a", "[material.a]", "material.a.colour"},
        {"material/a", "[material.a]", "material.a.tint"},
        {"material/a", "[material.a]", "material.a.emission"},
        {"mesh/a", "[mesh.a]\nprop = 'barrel'", "mesh.a.paint"},
        {"mesh/a", "[mesh.a.part.b]\nshape = 'box'", "mesh.a.part.b.paint"},
        {"texture/a", "[texture.a]\nshader = 'a.glsl'", "texture.a.glaze"},
        {"sprite/a", "[sprite.a]\nimage = 'a.png'", "sprite.a.glow"},
        {"scene/a", "[scene.a]", "scene.a.ambient"},
        {"level", "[level.place.a]\nmesh = 'barrel'", "level.place.a.paint"},
        {"level", "[level.lamp.a]\nat = [0, 1, 0]", "level.lamp.a.colour"},
        {"level/sky", "[level.sky]", "level.sky.sun_colour"},
    };
    for (const auto& [id, table, path] : uses) {
        SCOPED_TRACE(path);
        const std::string line = fmt::format("{}\n{} = ", table, path.substr(path.rfind('.') + 1));
        const std::string expected = plan(id, line + "'#ff0088'");
        EXPECT_EQ(plan(id, line + "'#F08'"), expected);
        EXPECT_EQ(plan(id, table, {path + "=#f08"}), expected);
        EXPECT_EQ(plan(id, line + "[1, 0, 0]"), plan(id, line + "'#F00'"));
        for (const std::string& error :
             {errorOf([&] { plan(id, line + "[255, 128, 0]"); }),
              errorOf([&] { plan(id, table, {path + "=[255,128,0]"}); })}) {
            EXPECT_CONTAINS(error, "write \"#ff8000\"");
            EXPECT_TRUE(contains(error, "r.toml:") || contains(error, "--set " + path)) << error;
        }
    }
}

TEST_F(Colours, MayBeBrighterThanWhite) {
    const auto outcome = [&](const char* line) {
        return errorOf([&] { plan("material/a", std::string("[material.a]\n") + line); });
    };
    for (const char* line : {"tint = [2, 2, 2]", "tint = [9.5, 1, 1]", "emission = [40, 30, 20]",
                             "emission = [255.0, 128.0, 0.0]", "emission = [900, 500, 0]"}) {
        EXPECT_EQ(outcome(line), "no error") << line;
    }
    EXPECT_CONTAINS(outcome("tint = [10, 10, 12]"), "#0a0a0c");
    EXPECT_CONTAINS(outcome("tint = [255.0, 128.0, 0.0]"), "#ff8000");
    EXPECT_CONTAINS(outcome("emission = [255, 128, 0]"), "[255.0, 128.0, 0.0]");
    for (const char* line : {"tint = '#ff00'", "tint = '#ggg'", "tint = '#-12'", "tint = 'f00'"}) {
        EXPECT_CONTAINS(outcome(line), "must be \"#rrggbb\"");
    }
}

TEST_F(Colours, AShadersDefaultInBytesIsRefusedAtItsLine) {
    folder.write("a.glsl", "\nuniform vec3 glaze = vec3(255.0, 128.0, 0.0); // [colour]\n");
    const std::string error = errorOf([&] { plan("texture/a", "texture.a.shader = 'a.glsl'"); });
    EXPECT_CONTAINS(error, "a.glsl:2:");
    EXPECT_CONTAINS(error, "#ff8000");
}

}  // namespace
}  // namespace salt::test
