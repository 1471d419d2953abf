#include <gtest/gtest.h>

#include "common/core/error.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

/// `pattern`, `count` times over, with {0} counting from 0 and {1} from 1.
std::string repeated(std::string_view pattern, int count) {
    std::string text;
    for (int index = 0; index < count; ++index) {
        text += fmt::format(fmt::runtime(pattern), index, index + 1);
    }
    return text;
}

class Input : public testing::Test {
  protected:
    /// Under caps on memory and CPU time that are far above what any of these needs.
    Result saltbake(const std::string& arguments) const {
        return run(folder, "ulimit -v 2000000 -t 60; saltbake " + arguments);
    }

    Result bake(const std::string& recipe, const std::string& flags = "") const {
        folder.write("r.toml", "format = 1\n" + recipe);
        return saltbake("build r.toml -j 1 --quality low " + flags);
    }

    /// `head` is on line 1 and `body` on line 3.
    Result bakeShader(const std::string& body, const std::string& head = "") const {
        folder.write("a.glsl", head + "\nSurface surf(vec2 uv) { Surface s; float x = uv.x;\n" +
                                   body + "\ns.height = fract(x); return s; }");
        return bake("texture.a = {shader = 'a.glsl', size = 4}");
    }

    static void expectRefusal(const Result& result, const char* place, const char* cause) {
        EXPECT_EQ(result.status, 2) << cause;
        EXPECT_CONTAINS(result.err, place);
        EXPECT_CONTAINS(result.err, cause);
    }

    Scratch folder;
};

TEST_F(Input, DeepOrLongTomlIsRefusedAtItsLine) {
    const std::string key = repeated("a.", 50'000) + "a";
    for (const std::string& line :
         {key + " = 1", "[" + key + "]", "[[" + key + "]]", "a = {" + key + " = 1}",
          repeated("'a' . ", 50'000) + "a = 1", R"(a = {b = """\"""x"""", )" + key + " = 1}",
          "a = " + repeated("[", 50'000), "a = " + repeated("{{a = ", 50'000)}) {
        expectRefusal(bake(line), "r.toml:2:", "nested deeper than 32");
    }
    expectRefusal(bake("a = [" + repeated("1,", 1'100'000) + "]"), "r.toml:2:", "1000000 values");
    expectRefusal(bake(repeated("a{0}.b.c = 1\n", 130'000)), "r.toml:125002:", "250000 names");
    expectRefusal(bake("", "--set " + key + "=1"), "--set a.a", "nested deeper than 32");
    expectRefusal(bake("", "--set 'a={" + key + "=1}'"), "--set a", "nested deeper than 32");
    expectRefusal(bake("", repeated("--set seed=1 ", 10'001)), "--set", "limit of 10000");
}

TEST_F(Input, PunctuationInTextAndCommentsIsNotNesting) {
    const std::string marks = repeated(".[{{", 40);
    const Result result =
        bake(fmt::format("# {0}\n[level]\nsounds = []\nmarker.a = {{at = [{1}], kind = '{0}'}}\n"
                         "preset.a.text = \"\\\"{0}\"\npreset.b.text = '''\n'{0}'''\npreset.c.text "
                         "= \"\"\"\"\n{0}\"\"\"",
                         marks, "1.5, 0.5, 1.5"),
             "--only level --dry-run");
    EXPECT_EQ(result.status, 0) << result.err;
}

TEST_F(Input, IncludesAndPresetsCannotMultiplyPastTheLimit) {
    const std::string half = "format = 1\nlevel.a = [" + repeated("1,", 510'000) + "]";
    folder.write("one.toml", half);
    folder.write("two.toml", half);
    expectRefusal(bake("include = ['one.toml', 'two.toml']"), "two.toml", "1000000 values");
    expectRefusal(bake("level.preset.p.stack = [" + repeated("1,", 1000) + "]\n[level.place]\n" +
                       repeated("a{0} = {{like = 'p'}}\n", 40'000)),
                  "r.toml:", "2000000 values");
}

TEST_F(Input, TooManyNamedTablesAreRefusedBeforeAnyWork) {
    expectRefusal(bake(repeated("mesh.a.part.p{0}.shape = 'box'\n", 5001), "--dry-run"),
                  "r.toml:2:", "limit of 5000");
    expectRefusal(bake(repeated("level.place.p{0} = {{}}\n", 50'001)),
                  "r.toml:2:", "limit of 50000");
    expectRefusal(bake(repeated("level.marker.p{0} = {{}}\n", 2001)), "r.toml:2:", "limit of 2000");
    expectRefusal(bake("bake = [" + repeated("'sound/j*',", 1001) + "]"),
                  "r.toml:2:", "1000 patterns");
}

TEST_F(Input, DeepOrLongJsonIsRefused) {
    folder.write("deep/manifest.json", repeated("[", 50'000));
    folder.write("long/manifest.json", "[" + repeated("1,", 1'100'000) + "1]");
    expectRefusal(saltbake("verify deep"), "deep/manifest.json", "nested deeper than 64");
    expectRefusal(saltbake("verify long"), "long/manifest.json", "1000000 in one list");
}

TEST_F(Input, AShadersChainsAreRefusedAtTheirLine) {
    for (const char* link : {" + x", " * x", " = x", ", x", " < 1. ? x : x", ".x", "[0]"}) {
        expectRefusal(bakeShader("x = x" + repeated(link, 15'000) + ";"), "a.glsl:3:", "2048");
    }
    for (const char* link :
         {"- ", "if (x > 0.) ", "if (x > 0.) x = 1.; else ", "if (x > 0.) {{}} else ",
          "if (x > 0.) do {{}} while (false); else "}) {
        expectRefusal(bakeShader(repeated(link, 15'000) + "x;"), "a.glsl:3:", "2048");
    }
    const std::string sum = repeated(" + x", 1000);
    expectRefusal(bakeShader("x = ((x" + sum + ")" + sum + ")" + sum + ";"), "a.glsl:3:", "2048");
    expectRefusal(bakeShader("x = x S S S;", "#define S" + sum), "a.glsl:3:", "2048");
    expectRefusal(bakeShader("x = " + repeated("sin(", 500) + "x" + repeated(")", 500) + ";"),
                  "a.glsl:3:", "nest over 256");
    expectRefusal(bakeShader(repeated("for (int i = 0; i < 1; ++i) ", 20) + "x += 1.;"),
                  "a.glsl:3:", "loops nest over 10");
}

TEST_F(Input, SoAreItsChainsOfDeclarations) {
    const std::string first = "float f0(float x) { return x; }";
    expectRefusal(
        bakeShader("", first + repeated("float f{1}(float x) {{ return f{0}(x); }}", 9000)),
        "a.glsl:1:", "nest over 64");
    expectRefusal(bakeShader("", repeated("void g{0}();", 41) +
                                     repeated("void g{0}() {{ g{1}(); g{1}(); }}", 40)),
                  "a.glsl:1:", "once its calls are inlined");
    expectRefusal(
        bakeShader("", "struct S0 { float a; };" + repeated("struct S{1} {{ S{0} a, b; }};", 40)),
        "a.glsl:1:", "1024 members");
    expectRefusal(bakeShader("F(" + repeated("E ", 90'000) + ")",
                             "#define E\n#define F(a) " + repeated("a ", 90'000)),
                  "a.glsl:4:", "expands to over");
    expectRefusal(bakeShader("", repeated("#include <noise.glsl>\n", 3000)),
                  "a.glsl:", "2048 #include");
}

TEST_F(Input, AShaderJustWithinTheLimitsBakes) {
    const Result result =
        bakeShader("x = x" + repeated(" + uv.y", 2000) + ";" + repeated("x += uv.y;", 3000) +
                   repeated("if (x < {0}.) x = .{0}; else ", 200) + "x = 0.;" +
                   repeated("do {{ x += 1.; }} while (false);", 11));
    EXPECT_EQ(result.status, 0) << result.err;
}

TEST_F(Input, StatementsThatTheDriverJoinsDoNotOverflowItsStack) {
    // Under a small stack, as the usual one takes 60,000 operators and much time to overflow.
    folder.write("a.glsl", "Surface surf(vec2 uv) { Surface s; float x = uv.x;" +
                               repeated("x = x * uv.x + uv.y;", 3000) +
                               "s.height = fract(x); return s; }");
    folder.write("r.toml", "format = 1\ntexture.a = {shader = 'a.glsl', size = 4}");
    const Result result =
        run(folder, "ulimit -s 512; MESA_SHADER_CACHE_DISABLE=true saltbake build r.toml -j 1");
    EXPECT_EQ(result.status, 0) << result.err;
}

TEST_F(Input, ManyCopiesOnOneSpotBake) {
    const Result result = bake(
        "material.plain = {}\nmesh.cube.part.a = {shape = 'box', material = 'plain'}\n"
        "[level]\nsounds = []\nslab.material = 'plain'\nspawn.at = [9, 0, 9]\n"
        "place.heap = {mesh = 'cube', count = 1000, rows = 10}",
        "--only level");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_CONTAINS(result.err, "overlaps");
}

TEST_F(Input, ARecipeWithNoNameBakesWhateverItsFileIsCalled) {
    const std::vector<std::pair<std::string, std::string>> names = {
        {"my dock.v2.toml", "my_dock_v2"},
        {"dock.v2.toml", "dock"},
        {"Dock-1", "Dock-1"},
        {"dock (copy).toml", "dock__copy_"},
        {".hidden.toml", "_hidden"},
        {"quai été.toml", "quai_été"},
        {"a" + repeated("é", 60) + ".toml", "a" + repeated("é", 49)},
    };
    for (const auto& [file, name] : names) {
        folder.write(file, "format = 1\n[material.plain]");
        const Result result =
            run(folder, fmt::format("saltbake build '{0}'; saltbake build '{0}' -o given\n"
                                    "saltbake verify given; diff -r given 'out/{1}'",
                                    file, name));
        EXPECT_EQ(result.status, 0) << file << '\n' << result.err;
    }
}

}  // namespace
}  // namespace salt::test
