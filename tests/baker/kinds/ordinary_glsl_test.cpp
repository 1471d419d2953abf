#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include "tests/baker/kinds/shaders.hpp"

namespace salt::test {
namespace {

constexpr int kSamples = 64;

float xAt(int index) {
    return (static_cast<float>(index) + 0.5F) / kSamples;
}

/// out0 and out1 of a single texel.
std::array<vec4, 2> runOnce(const std::string& head, const std::string& body) {
    const auto rows = runRow(head, body, 1);
    return {rows[0].at(0, 0), rows[1].at(0, 0)};
}

// A matrix whose entries are all inexact, and the same on the CPU.
constexpr const char* kEntries = R"(
    vec4 column(float x, float c) { return 1.0 / (x + vec4(0.3, 1.7, -2.9, 4.1) + c * c) - 0.1 * c; }
    mat4 entries(float x) {
        return mat4(column(x, 0), column(x, 1).yxwz, column(x, 2).zwxy, column(x, 3).wzyx);
    })";

glm::mat4 entries(float x) {
    glm::mat4 matrix;
    for (int column = 0; column < 4; ++column) {
        const auto c = static_cast<float>(column);
        for (int row = 0; row < 4; ++row) {
            matrix[column][row] =
                1 / (x + vec4(0.3F, 1.7F, -2.9F, 4.1F)[row ^ column] + c * c) - 0.1F * c;
        }
    }
    return matrix;
}

/// The product's entry, with its terms added from first to last.
float productAt(const glm::mat4& a, const glm::mat4& b, int terms, int column, int row) {
    float sum = 0;
    for (int term = 0; term < terms; ++term) {
        sum += a[term][row] * b[column][term];
    }
    return sum;
}

TEST(Matrices, EveryShapeOfProductAddsItsTermsInOrder) {
    std::string body = "mat4 a = entries(x), b = entries(x + 0.4); uint bits = 0u;\n";
    for (int shape = 0; shape < 27; ++shape) {
        body += fmt::format(
            "{{ mat{0}x{1} left = mat{0}x{1}(a); mat{2}x{0} right = mat{2}x{0}(b);\n"
            "bits = bits * 31u + floatBitsToUint((left * right)[{2} - 1][{1} - 1]);\n"
            "bits = bits * 31u + floatBitsToUint((left * right[0]).x);\n"
            "bits = bits * 31u + floatBitsToUint((transpose(left)[0] * right).y); }}\n",
            2 + shape % 3, 2 + shape / 3 % 3, 2 + shape / 9);
    }
    const auto rows =
        runRow(kEntries, body + "out0.xy = vec2(bits >> 16, bits & 65535u);", kSamples);
    for (int index = 0; index < kSamples; ++index) {
        const glm::mat4 a = entries(xAt(index));
        const glm::mat4 b = entries(xAt(index) + 0.4F);
        std::uint32_t bits = 0;
        for (int shape = 0; shape < 27; ++shape) {
            for (const ivec2 at :
                 {ivec2(1 + shape / 9, 1 + shape / 3 % 3), ivec2(0), ivec2(1, 0)}) {
                bits = bits * 31 +
                       std::bit_cast<std::uint32_t>(productAt(a, b, 2 + shape % 3, at.x, at.y));
            }
        }
        ASSERT_EQ(vec2(rows[0].at(index, 0)), vec2(bits >> 16, bits & 65535)) << index;
    }
}

TEST(Matrices, AreFoundInEveryKindOfExpression) {
    // Each is v times m. The driver's own product adds the terms in another order.
    const std::vector<std::string> ways = {
        "r = v * m",
        "r = v; r *= m",
        "r.wzyx = v; r.wzyx *= m; r = r.wzyx",
        "r = v * entries(x)",
        "r = v * held.inner",
        "r = v * list[1]",
        "r = v * (x < 2.0 ? m : m + m)",
        "r = -v * -m",
        "r = v * transpose(transpose(m))",
        "r = 2 * v / 2.0 * m",
        "r = v * shared",
        "r = by(v, m)",
        "r = v * mat4[](m, m)[0]",
        "r = v; x < 2.0 ? r *= m : r",
        "r = v * (m * 1.0)",
        "if (x > 2.0) r = v; else r = (v) * m",
        "r = v * matrixCompMult(m, m / m)",
        "vec4 both[2]; int i = 0; both[0] = v; both[i++] *= m, r = both[i - 1]",
        "r = (m[0].x > 0.0 ? 1 : 1) * v * m"};
    std::string body =
        "mat4 list[2], m = entries(x); vec4 r, v = column(x, 0); Held held = Held(0.0, m);"
        "list[1] = shared = m; vec4 first = v * m; out0 = first;\n";
    for (std::size_t way = 0; way < ways.size(); ++way) {
        body += fmt::format("{}; if (r != first) out1.x = {};\n", ways[way], way + 1);
    }
    const auto rows =
        runRow(kEntries + std::string("struct Held { float a; mat4 inner; }; mat4 shared;"
                                      "vec4 by(vec4 p, in mat4 q) { return (p) * q; }"),
               body, kSamples);
    for (int index = 0; index < kSamples; ++index) {
        const glm::mat4 m = entries(xAt(index));
        for (int column = 0; column < 4; ++column) {
            ASSERT_EQ(rows[0].at(index, 0)[column], productAt(glm::transpose(m), m, 4, column, 0));
        }
        ASSERT_EQ(rows[1].at(index, 0).x, 0) << "counting the ways from 1";
    }
}

TEST(Matrices, InversesAndDeterminantsAgreeWithDoubles) {
    const auto rows =
        runRow(kEntries, R"(mat4 m = entries(x); int c = texel.x % 4, r = texel.x / 4 % 4;
        out0 = vec4(determinant(m), determinant(mat3(m)), determinant(mat2(m)), 0);
        out1 = vec4(inverse(m)[c][r], inverse(mat3(m))[c % 3][r % 3], inverse(mat2(m))[c % 2][r % 2],
                    outerProduct(m[0], m[1].xyz)[2].y);)",
               kSamples);
    for (int index = 0; index < kSamples; ++index) {
        const glm::dmat4 m = entries(xAt(index));
        const int c = index % 4;
        const int r = index / 4 % 4;
        const std::array<double, 8> expected = {glm::determinant(m),
                                                glm::determinant(glm::dmat3(m)),
                                                glm::determinant(glm::dmat2(m)),
                                                0,
                                                glm::inverse(m)[c][r],
                                                glm::inverse(glm::dmat3(m))[c % 3][r % 3],
                                                glm::inverse(glm::dmat2(m))[c % 2][r % 2],
                                                m[0].y * m[1].z};
        for (int slot = 0; slot < 8; ++slot) {
            ASSERT_NEAR(rows[slot / 4].at(index, 0)[slot % 4], expected[slot],
                        1e-4 * (1 + std::abs(expected[slot])))
                << slot << " at " << index;
        }
    }
}

/// What a half-precision float holds of x.
double asHalf(double x) {
    const double step = std::ldexp(1, std::max(std::ilogb(x), -14) - 10);
    return std::nearbyint(x / step) * step;
}

TEST(BuiltIns, AgreeWithDoubles) {
    using Answer = double (*)(double);
    // y runs over (-4, 4).
    const std::vector<std::pair<std::string, Answer>> cases = {
        {"sinh(y)", [](double y) { return std::sinh(y); }},
        {"cosh(y)", [](double y) { return std::cosh(y); }},
        {"tanh(40 * y)", [](double y) { return std::tanh(40 * y); }},
        {"asinh(y)", [](double y) { return std::asinh(y); }},
        {"acosh(y + 5)", [](double y) { return std::acosh(y + 5); }},
        {"atanh(y / 4)", [](double y) { return std::atanh(y / 4); }},
        {"tan(y / 4) + acos(y / 4)", [](double y) { return std::tan(y / 4) + std::acos(y / 4); }},
        {"sin(y * 16384)", [](double y) { return std::sin(y * 16384); }},
        {"pow(y, 2.) + pow(vec2(y), vec2(3)).y", [](double y) { return y * y + y * y * y; }},
        {"modf(y, f) + 2 * f", [](double y) { return y + std::trunc(y); }},
        {"roundEven(8 * y)", [](double y) { return std::nearbyint(8 * y); }},
        {"round(y) + ceil(y)", [](double y) { return std::round(y) + std::ceil(y); }},
        {"fma(y, y, 0.5)", [](double y) { return y * y + 0.5; }},
        {"refract(vec2(y / 4, -sqrt(1 - y * y / 16)), vec2(0, 1), 1.5).x",
         [](double y) { return std::abs(y) * 1.5 < 4 ? y * 1.5 / 4 : 0; }},
        {"frexp(vec3(y), e).z", [](double y) { return std::ldexp(y, -1 - std::ilogb(y)); }},
        {"(frexp(vec3(y), e), e.y)", [](double y) { return 1.0 + std::ilogb(y); }},
        {"ldexp(vec4(y), ivec4(9)).w + ldexp(y, -200)", [](double y) { return 512 * y; }},
        {"packUnorm4x8(vec4(0, y / 2, 0, 0))",
         [](double y) { return 256 * std::nearbyint(std::clamp(y / 2, 0.0, 1.0) * 255); }},
        {"packUnorm2x16(vec2(y / 2, 0))",
         [](double y) { return std::nearbyint(std::clamp(y / 2, 0.0, 1.0) * 65535); }},
        {"unpackUnorm4x8(0x33000000u).w + unpackUnorm2x16(0x33330000u).y",
         [](double) { return 0.4; }},
        {"unpackSnorm4x8(packSnorm4x8(vec4(-1, -1, y / 2, 1))).z",
         [](double y) { return std::nearbyint(std::clamp(y / 2, -1.0, 1.0) * 127) / 127; }},
        {"unpackSnorm2x16(packSnorm2x16(vec2(y / 2, -1))).x",
         [](double y) { return std::nearbyint(std::clamp(y / 2, -1.0, 1.0) * 32767) / 32767; }},
        {"unpackHalf2x16(packHalf2x16(vec2(1, y / 3))).y", [](double y) { return asHalf(y / 3); }},
        {"unpackHalf2x16(packHalf2x16(vec2(y / 3e4, 1))).x * 1e4",
         [](double y) { return asHalf(y / 3e4) * 1e4; }},
        {"packHalf2x16(vec2(1e9 * y, 0)) - packHalf2x16(vec2(1.5, 0))",
         [](double y) { return (y < 0 ? 0xFC00 : 0x7C00) - 0x3E00 + 0.0; }},
        {"uintBitsToFloat(floatBitsToUint(y) ^ 0x80000000u)", [](double y) { return -y; }},
        {"bitCount(bitfieldReverse(7)) + findMSB(int(y + 5))",
         [](double y) { return 3.0 + std::ilogb(y + 5); }},
        {"mix(bvec2(false), bvec2(true), bvec2(y > 0)).x",
         [](double y) { return y > 0 ? 1.0 : 0.0; }},
    };
    std::string body = "float y = 8 * x - 4, f; ivec3 e;\n";
    for (std::size_t row = 0; row < cases.size(); ++row) {
        body +=
            fmt::format("if (texel.y == {}) targets[0].x = float({});\n", row, cases[row].first);
    }
    const int height = static_cast<int>(cases.size());
    const Image<vec4> values = load(
                                   "void bakeTexel(ivec2 texel, inout vec4 targets[1]) {"
                                   "float x = (texel.x + 0.5) / bakeSize.x;" +
                                   body + "}")
                                   .runFloat({.width = kSamples, .height = height})[0];
    for (int row = 0; row < height; ++row) {
        for (int index = 0; index < kSamples; ++index) {
            const double expected = cases[row].second(8 * xAt(index) - 4);
            ASSERT_NEAR(values.at(index, row).x, expected, 3e-6 * (1 + std::abs(expected)))
                << cases[row].first << " at " << index;
        }
    }
}

TEST(Macros, PasteAndRescanAsInC) {
    const auto out = runOnce(R"(
        float ab = 1.0, a1 = 2.0, aONE = 3.0, self = 5.0;
        #define JOIN(a, b) a ## b
        #define LATE(a, b) JOIN(a, b)
        #define THREE(a, b, c) a##b##c
        #define ONE 1
        #define TWICE(x) (2 * (x))
        #define ALIAS TWICE
        #define PICK(x) ALIAS
        #define self (self + 1.0)
        #define NONE() 4
        #define MAYBE(x) (x 6))",
                             R"(
        out0 = vec4(JOIN(a, b), LATE(a, ONE), JOIN(a, ONE), THREE(, 1, 2) + THREE(3, , 0));
        out1 = vec4(ALIAS(3) + PICK(0)(1), TWICE(self), NONE() + MAYBE(), __VERSION__);
        out1.w JOIN(+, =) JOIN(O, NE);)");
    EXPECT_EQ(out[0], vec4(1, 2, 3, 42));
    EXPECT_EQ(out[1], vec4(8, 12, 10, 451));
}

TEST(Names, TheAuthorsAndTheLibrarysEachKeepTheirMeaning) {
    const auto out = runOnce(R"(
        const float bakeTileSize = 1.0;
        #define from 7
        float floor = 2.0;
        #include <shapes.glsl>
        float saturate(float x) { return 9.0; }
        float cellsOf(float size) { return -1.0; }
        uniform float dome = 0.5;
        struct Mine { float saturate, filter; };
        const float kTurn = 1.0;)",
                             R"(
        Mine mine = Mine(3.0, 4.0);
        out0 = vec4(saturate(x), ramp(0.0, 0.25, x), cellsOf(0.25), cellsOf(vec2(0.25)).x);
        out1 = vec4(dome + dome(0.0), mine.saturate + mine.filter, kTurn + floor + from,
                    round(rotated(vec2(1, 0), 0.5).x));)");
    EXPECT_EQ(out[0], vec4(9, 1, -1, 4));
    EXPECT_EQ(out[1], vec4(1.5, 7, 10, -1));
}

TEST(Names, ARenamedUniformKeepsItsKey) {
    const ExactShader shader = load(
        "uniform float filter = 1.0;"
        "void bakeTexel(ivec2 texel, inout vec4 targets[1]) { targets[0].xy = vec2(filter, iTime); "
        "}");
    const Value given = Value::table({{"filter", 3}, {"i_time", 4}});
    const auto values =
        shader.runFloat({.width = 1, .height = 1, .uniforms = resolve(shader.parameters(), given)});
    EXPECT_EQ(values[0].at(0, 0), vec4(3, 4, 0, 0));
}

TEST(Names, OverloadingABuiltInLeavesItExact) {
    const std::string body = "out0 = vec4(pow(x, 2.4), sin(9 * x), pow(-x, 3.), 0);";
    const std::string overloads =
        "vec2 pow(vec2 x, float y) { return pow(x, vec2(y)); } int sin(bool b) { return 0; }";
    EXPECT_EQ(runRow(overloads, body, kSamples)[0].pixels, runRow("", body, kSamples)[0].pixels);
}

TEST(Derivatives, AreDifferencesToTheNextTexelEvenPastBranchesAndInLoops) {
    const auto values = load(R"(
        float calls = 10.0, seen[2] = float[](0.0, 0.0);
        void bakeTexel(ivec2 texel, inout vec4 targets[1]) {
            vec2 p = vec2(texel);
            calls += 1.0 + seen[1]++;
            if (texel.x == 2) calls += dFdx(p.x);
            for (int i = 1; i < 3; ++i) targets[0].x += dFdx(i * p.x * p.x);
            targets[0].yzw = vec3(dFdyFine(p * p).y, fwidth(p.x - 3.0 * p.y), calls);
        })")
                            .runFloat({.width = 5, .height = 5})[0];
    for (int y = 0; y < 5; ++y) {
        for (int x = 0; x < 5; ++x) {
            ASSERT_EQ(values.at(x, y), vec4(3 * (2 * x + 1), 2 * y + 1, 4, 11)) << x << ' ' << y;
        }
    }
}

TEST(MainImage, BakesWhatShadertoyShows) {
    const SurfaceShader shader(
        ShaderFiles::embedded(),
        {"mine.glsl",
         "void mainImage(out vec4 O, vec2 U) {\n\u00A0\u00A0O.rg += floor(U) / 255.;"
         "O.b = sqrt(U.x - 1.) + 9.; O.g *= dFdy(U.y) * iResolution.y; }"});
    const Value given = Value::table({{"size", 4}, {"compression", "none"}});
    const Texture albedo = shader.bake(resolve(shader.schema(Quality::Low), given), 1).albedo;
    const ByteView bytes = albedo.levels[0];
    for (int texel = 0; texel < 16; ++texel) {
        const auto at = [&](int channel) { return static_cast<int>(bytes[4 * texel + channel]); };
        EXPECT_EQ(ivec3(at(0), at(1), at(2)),
                  ivec3(texel % 4, 4 * (3 - texel / 4), texel % 4 == 0 ? 0 : 255));
    }
}

TEST(MainImage, PastedFunctionsGiveTheSameBitsOnEveryCpu) {
    const Scratch folder;
    folder.write("a.glsl",
                 "#define EVERY_BIT\n" + readText(sourcePath("tests/baker/kinds/pasted.glsl")));
    folder.write(
        "r.toml",
        "format = 1\ntexture.a = {shader = 'a.glsl', size = 64, compression = 'none', i_time = 2}");
    const Result result = run(folder, R"(
        saltbake build r.toml --store s1 -o native
        LP_NATIVE_VECTOR_WIDTH=128 saltbake build r.toml --store s2 -o narrow
        GALLIUM_OVERRIDE_CPU_CAPS=sse2 MESA_SHADER_CACHE_DISABLE=true saltbake build r.toml --store s3 -o sse2
        diff -r native narrow; diff -r native sse2
        test $(stat -c %s native/textures/a/albedo.ktx2) -gt 10000)");
    EXPECT_EQ(result.status, 0) << result.out << result.err;
}

}  // namespace
}  // namespace salt::test
