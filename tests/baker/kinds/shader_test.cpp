#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "baker/kit/glsl/rewrite.hpp"
#include "common/core/error.hpp"
#include "common/math/random.hpp"
#include "tests/baker/kinds/shaders.hpp"

namespace salt {
namespace {

using namespace test;

TEST(ExactShader, BuiltInsAgreeWithTheCLibrary) {
    constexpr int kSamples = 512;
    const auto rows = runRow("",
                             "out0 = vec4(sin(40 * x - 20), cos(40 * x), exp(4 * x - 4), log(x));"
                             "out1 = vec4(pow(x, 2.4), atan(x - .5, .3 - x), asin(x), tanh(x));",
                             kSamples);
    for (int index = 0; index < kSamples; ++index) {
        const double x = (index + 0.5) / kSamples;
        const std::array<double, 8> expected = {std::sin(40 * x - 20), std::cos(40 * x),
                                                std::exp(4 * x - 4),   std::log(x),
                                                std::pow(x, 2.4),      std::atan2(x - 0.5, 0.3 - x),
                                                std::asin(x),          std::tanh(x)};
        for (int slot = 0; slot < 8; ++slot) {
            ASSERT_NEAR(rows[slot / 4].at(index, 0)[slot % 4], expected[slot], 3e-6)
                << "function " << slot << " at " << x;
        }
    }
}

TEST(ExactShader, ArithmeticIsNeitherFusedNorReordered) {
    const auto rows = runRow("", "out0.x = (x + 4096.0) - 4096.0; out0.y = x * x - x * 0.9;", 100);
    for (int index = 0; index < 100; ++index) {
        const float x = (static_cast<float>(index) + 0.5F) / 100;
        EXPECT_EQ(rows[0].at(index, 0).x, (x + 4096) - 4096);
        EXPECT_EQ(rows[0].at(index, 0).y, x * x - x * 0.9F);
    }
}

TEST(ExactShader, EveryKindOfLoopKeepsItsMeaning) {
    const auto rows = runRow("", R"(
        for (int i = 0; i < 9; ++i) { if (i == 2) continue; if (i == 5) break; out0.x += i; }
        int n = 0;
        while (n < 7) n += 2;
        out0.y = n;
        do { out0.z += 1; } while (out0.z < 3);
        if (x > 2) for (;;) {} else out0.w = 1;
        for (int i = 0; i < 3; ++i) for (int j = 0; j < 4; ++j) out1.x += 1;
        do while (out1.y < 2) out1.y += 1; while (false);
        while (++n < 20);
        out1.z = n;
        for (int i = 0; i < 29000; ++i) out1.w += 1;)",
                             1);
    EXPECT_EQ(rows[0].at(0, 0), vec4(8, 8, 3, 1));
    EXPECT_EQ(rows[1].at(0, 0), vec4(12, 2, 20, 29000));
}

TEST(ExactShader, ManyLoopsInARowCompile) {
    // Without the rewrite's outer loops, LLVM would work on this for days.
    std::string body;
    for (int loop = 0; loop < 32; ++loop) {
        body += "for (int i = 0; i < 2 + texel.x; ++i) out0.x += 1;\n";
    }
    EXPECT_EQ(runRow("", body, 2)[0].at(1, 0).x, 96);
}

TEST(ExactShader, MacrosConditionsAndUnsetVariablesWork) {
    const auto rows = runRow(
        "#define TWICE(a) (2 * (a))\n#if defined(TWICE) && TWICE(2) == 4\n#define N 3\n"
        "#else\n#error no\n#endif\nstruct Pair { float a; ivec2 b; };",
        "Pair p; float f; out0 = vec4(TWICE(TWICE(N)), p.a + p.b.y + f, int(1e20 * x), 0);", 1);
    EXPECT_EQ(rows[0].at(0, 0), vec4(12, 0, 2147483520.0F, 0));
}

TEST(ShaderLibrary, RepeatsFromTileToTileAndIsNotFlat) {
    constexpr int kSamples = 256;
    const auto rows = runRow("const float bakeTileSize = 1.3;\n#include <wear.glsl>", R"(
        vec2 uv = vec2(x, fract(37.0 * x));
        for (int tile = 0; tile < 2; ++tile, uv += vec2(1, -2)) {
            targets[tile] = vec4(fbm(warp(uv, 0.4, 0.05, 2, 1), vec2(0.3, 0.17), 3, 0.6, 2),
                                 ridged(uv, 0.23, 2, 3) + valueNoise(uv, 0.11, 4),
                                 voronoi(uv, 0.21, 5).f2, scratches(uv, 0.2, 0.05, 1, 1, 6));
        })",
                             kSamples);
    for (int slot = 0; slot < 4; ++slot) {
        std::vector<float> values;
        for (int index = 0; index < kSamples; ++index) {
            values.push_back(rows[0].at(index, 0)[slot]);
            ASSERT_NEAR(values.back(), rows[1].at(index, 0)[slot], 1e-3) << slot;
        }
        EXPECT_GT(std::ranges::max(values) - std::ranges::min(values), 0.4F) << slot;
    }
}

TEST(ShaderParameters, ComeFromUniformsAndTheirComments) {
    const Schema schema = load(
                              "uniform float chipSize = 0.02; // [0.001, 0.1] Metres across\n"
                              "uniform vec3 primer = vec3(0.5); // [colour] Under the paint\n")
                              .parameters();
    ASSERT_EQ(schema.size(), 2U);
    EXPECT_EQ(schema[0].name, "chip_size");
    EXPECT_EQ(schema[0].help, "Metres across");
    EXPECT_EQ(schema[0].max, 0.1);
    EXPECT_EQ(schema[1].fallback.items().size(), 3U);
}

TEST(ShaderErrors, NameTheAuthorsFileAndLine) {
    const std::vector<std::array<std::string, 3>> cases = {
        {surfWith("s.height = missing;"), "mine.glsl:3:", "missing"},
        {"#include <paint.glsl>\n/*\n*/" + surfWith("s.height = noise(uv);"),
         "mine.glsl:5:", "noise"},
        {surfWith("s.height = 1 +* 2;"), "mine.glsl:3:", "syntax error at '*', after '+'"},
        {surfWith("s.height = uv.x\nfloat wear = 1;"), "mine.glsl:4:", "at 'float', after 'x'"},
        {surfWith("s.height = 0.5 grout;"), "mine.glsl:3:", "at 'grout', after '0.5'"},
        {surfWith("flaot wear = 1;"), "mine.glsl:3:", "'flaot'"},
        {surfWith("s.height = noise1(uv.x);"), "mine.glsl:3:", "'noise1' has no exact version"},
        {surfWith("double d;"), "mine.glsl:3:", "doubles are not supported"},
        {surfWith("discard;"), "mine.glsl:3:", "#pragma coverage"},
        {surfWith("s.albedo = mat3(1) * uv;"), "mine.glsl:3:", "multiply(mat3, vec2)"},
        {surfWith("for (int i = 0; i < 300; ++i) s.height += dFdx(uv.x);"),
         "mine.glsl:", "too often"},
        {"#define J(a, b) a##b\n" + surfWith("J(s, +);"), "mine.glsl:4:", "'s+'"},
        {"#define J(a) a##\n", "mine.glsl:1:", "each side"},
        {"#define J(a) a##lt_mark\n" + surfWith("J(sa) = 0.0;"), "mine.glsl:4:", "reserved"},
        {surfWith("s.height = (1;"), "mine.glsl:3:", "'('"},
        {surfWith("for (;;) { s.height += 1; }"), "mine.glsl:3:", "endless"},
        {surfWith("\nwhile (uv.x > 0.9 && uv.y > 0.9) {}"), "mine.glsl:4:", "texel (7, 7)"},
        {surfWith("do { s.height += 1; } while (true);"), "mine.glsl:3:", "endless"},
        {surfWith("s.height = sqrt(0.5 - uv.y);"), "mine.glsl:", "NaN or infinite at texel (0, 4)"},
        {surfWith("float big[1000000];"), "mine.glsl:3:", "limited to 1024"},
        {surfWith("const int n = 1 << 5;\nfloat big[n][n + 1];"),
         "mine.glsl:4:", "limited to 1024"},
        {"\n#include <nose.glsl>", "mine.glsl:2:", "noise.glsl"},
        {"\n#pragma tile_sise 2\n" + surfWith(""), "mine.glsl:2:", "tile_size"},
        {"\nuniform float wear = 2; // [0, 1]\n" + surfWith(""), "mine.glsl:2:", "wear"},
        {"\nuniform float size = 2;\n" + surfWith(""), "mine.glsl:2:", "already"},
        {"float f() { return 1.0; }", "mine.glsl:1:", "Surface surf(vec2 uv)"},
        {"float f(float x) { return f(x); }\n" + surfWith("s.height = f(uv.x);"), "mine.glsl",
         "recurs"},
        {std::string(2 << 20, ' '), "mine.glsl:", "limited"},
    };
    for (const auto& [text, place, cause] : cases) {
        const std::string error = bakeError(text);
        EXPECT_TRUE(error.starts_with(place)) << error;
        EXPECT_CONTAINS(error, cause);
    }
}

TEST(ShaderErrors, NestedLoopsThatOutrunTheDriverAreNeverAWrongTexture) {
    // Each texel stays under our own limit, but in some versions of llvmpipe neighbours share
    // the driver's. A wrong count would show as a NaN.
    const std::string error = bakeError(surfWith(R"(
        int count = 0;
        for (int turn = 0; turn < 4; ++turn) {
            int mine = int(uv.x * 8) % 4 == turn ? 25000 : 0;
            for (int i = 0; i < mine; ++i) ++count;
        }
        s.height = count == 25000 ? 1.0 : sqrt(-uv.x);)"));
    EXPECT_TRUE(error == "no error" || test::contains(error, "loop")) << error;
}

TEST(ShaderErrors, TextThatMultipliesIsRefused) {
    std::string macros = "#define M0 1\n";
    std::string calls = "float f0(float x) { return x; }\n";
    for (int level = 1; level < 40; ++level) {
        macros += fmt::format("#define M{0} M{1} + M{1}\n", level, level - 1);
        calls += fmt::format("float f{0}(float x) {{ return f{1}(f{1}(x)); }}\n", level, level - 1);
    }
    EXPECT_CONTAINS(bakeError(macros + surfWith("s.height = M39;")), "expands to over");
    EXPECT_CONTAINS(bakeError(calls + surfWith("s.height = f39(uv.x);")), "over the limit");
}

TEST(ShaderErrors, DamagedTextIsRewrittenOrRefusedWithItsPlace) {
    const std::string good =
        "#define A(x) x\nuniform vec2 p = vec2(1, 2); // [0, 3]\nstruct S { float a[2], b; };\n"
        "void bakeTexel(ivec2 t, inout vec4 o[1]) { const int n = int(A(2.0)); S s;\n"
        "for (int i = 0; i < n; ++i) { if (i > 0) return; } do { } while (false);\n"
        "mat3 m, sample; o[0].xyz *= m * -sample; o[0].x = fwidth(pow(iTime, 2.)); }\n"
        "#define B(a, b) a##b\nfloat B(ro, und)(float x) { return x; }\n";
    Random random(7);
    int refused = 0;
    for (int trial = 0; trial < 300; ++trial) {
        std::string text = good;
        const std::size_t at = random.next() % text.size();
        const std::size_t from = random.next() % good.size();
        const std::size_t length = random.next() % 6;
        text.replace(at, length, good.substr(from, trial % 5));
        const std::string error = test::errorOf([&] { glsl::rewriteExactly(load(text).unit()); });
        refused += error == "no error" ? 0 : 1;
        EXPECT_TRUE(error == "no error" || error.starts_with("mine.glsl:")) << error << text;
    }
    EXPECT_GT(refused, 10);
}

}  // namespace
}  // namespace salt
