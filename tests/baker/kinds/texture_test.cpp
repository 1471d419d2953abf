#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numbers>
#include <set>

#include "baker/kinds/texture/surface.hpp"
#include "baker/kinds/texture/texture_kind.hpp"
#include "baker/pipeline/graph/planner.hpp"
#include "baker/review/panel.hpp"
#include "common/cache/cache.hpp"
#include "common/cache/texture/decode.hpp"
#include "tests/support/support.hpp"

namespace salt {
namespace {

using namespace glsl;
using namespace kinds::texture;
using namespace pipeline;
using namespace review;

constexpr std::string_view kHeader = "format = 1\nname = \"pack\"\n";

SurfaceMaps bake(const std::string& body, Value given = Value::table()) {
    const SurfaceShader shader(
        ShaderFiles::embedded(),
        {"mine.glsl", "Surface surf(vec2 uv) { Surface s; " + body + " return s; }"});
    given.set("size", 64);
    return shader.bake(resolve(shader.schema(Quality::Low), given), 1);
}

Value lossless() {
    return Value::table({{"compression", "none"}});
}

Rgba8 lastMip(const Texture& map) {
    return decodeLevel(map, static_cast<int>(map.levels.size()) - 1).at(0, 0);
}

vec3 unpack(const Rgba8& texel) {
    return vec3(texel[0], texel[1], texel[2]) / 127.5F - 1.0F;
}

TEST(Texture, ACheckerAveragesInLinearLight) {
    const std::string checker = "s.albedo = vec3(mod(floor(uv.x * 8) + floor(uv.y * 8), 2));";
    const SurfaceMaps exact = bake(checker, lossless());
    EXPECT_EQ(exact.albedo.levels.size(), 7U);
    EXPECT_EQ(lastMip(exact.albedo), (Rgba8{188, 188, 188, 0}));
    EXPECT_TRUE(exact.warnings.empty());
    EXPECT_NEAR(lastMip(bake(checker).albedo)[1], 188, 1);
}

TEST(Texture, AnAnalyticBumpGivesTheAnalyticNormal) {
    constexpr double kTurn = 2 * std::numbers::pi;
    constexpr double kTile = 2;
    constexpr double kRelief = 0.5;
    Value given = lossless();
    given.set("tile_size", kTile);
    given.set("relief", kRelief);
    const SurfaceMaps maps =
        bake("s.height = 0.5 + 0.3 * sin(6.2831853 * uv.x) + 0.2 * cos(6.2831853 * uv.y);", given);
    const Image<Rgba8> normals = decodeLevel(maps.normal);
    for (int index = 0; index < 64 * 64; ++index) {
        const int row = index / 64;
        const double riseRight = 0.3 * kTurn * std::cos(kTurn * (index % 64 + 0.5) / 64);
        const double riseUp = 0.2 * kTurn * std::sin(kTurn * (row + 0.5) / 64);  // v runs down
        const vec3 expected = glm::normalize(vec3(-riseRight, -riseUp, kTile / kRelief));
        ASSERT_LT(glm::distance(unpack(normals.pixels[index]), expected), 0.008F) << index;
    }
}

TEST(Texture, MipsKeepNormalsUnitAndTurnLostSlopesIntoRoughness) {
    const SurfaceMaps maps =
        bake("s.roughness = 0.1; s.height = 0.5 + 0.5 * sin(6.2831853 * 8 * uv.x);", lossless());
    for (int level = 0; level < std::ssize(maps.normal.levels); ++level) {
        for (const Rgba8& texel : decodeLevel(maps.normal, level).pixels) {
            ASSERT_NEAR(glm::length(unpack(texel)), 1, 0.008) << level;
        }
    }
    EXPECT_EQ(decodeLevel(maps.orm).at(0, 0)[1], 26);
    EXPECT_GT(lastMip(maps.orm)[1], 80);
}

TEST(Texture, MipsWrapAtTheEdges) {
    const SurfaceMaps maps = bake("s.tint = float(uv.x < 1.0 / 64);", lossless());
    const Image<Rgba8> half = decodeLevel(maps.albedo, 1);
    EXPECT_GT(half.at(31, 0)[3], 0);
    EXPECT_EQ(half.at(1, 0)[3], 0);
}

TEST(Texture, ASeamIsReportedWithItsMapAndEdges) {
    const SurfaceMaps across = bake("s.albedo.g = 0.5 + 0.4 * sin(20.0 * uv.x);");
    ASSERT_EQ(across.warnings.size(), 1U);
    EXPECT_CONTAINS(across.warnings[0], "albedo of its left and right");
    const SurfaceMaps down = bake("s.height = 0.05 * uv.y + 0.1 * fract(8 * uv.x);");
    ASSERT_EQ(down.warnings.size(), 1U);
    EXPECT_CONTAINS(down.warnings[0], "height of its top and bottom");
}

/// A recipe with a shader of its own, which includes a file of its own.
class OwnShader : public testing::Test {
  protected:
    void SetUp() override {
        folder.write("pack.toml", std::string(kHeader) +
                                      "[texture.mine]\nshader = \"art/mine.glsl\"\nsize = 8\n"
                                      "compression = \"none\"\ngreen_level = 1\n"
                                      "[material.mine]\ntexture = \"mine\"\ntint = \"#ff0000\"\n");
        folder.write("art/mine.glsl",
                     "#include \"part.glsl\"\nuniform float greenLevel = 0; // [0, 1] Green\n"
                     "Surface surf(vec2 uv) { Surface s; s.albedo = vec3(0, greenLevel, 0);\n"
                     "s.tint = mask(uv); return s; }\n");
        folder.write("art/part.glsl",
                     "#define NONE \\\n 0.0\nfloat mask(vec2 uv) { return NONE; }\n");
    }

    test::Result build(const std::string& flags = "") const {
        return test::run(folder, "saltbake build pack.toml -o cache --json " + flags);
    }

    Rgba8 middleOfPanel(const std::string& id) const {
        const Cache cache(folder / "cache");
        const auto& assets = cache.manifest().assets;
        const AssetView view{*std::ranges::find(assets, id, &AssetEntry::id),
                             [&](const std::string& path) { return cache.read(path); }};
        return drawPanel(view, 32).value_or(Panel{{32, 32}, ""}).picture.at(16, 16);
    }

    test::Scratch folder;
};

TEST_F(OwnShader, ParametersAndTheTintMaskReachThePanels) {
    ASSERT_EQ(build().status, 0);
    for (const char* id : {"texture/mine", "material/mine"}) {
        EXPECT_GT(middleOfPanel(id)[1], middleOfPanel(id)[0] + 100) << id;
    }
    folder.write("art/part.glsl", "float mask(vec2 uv) { return 1.0; }\n");
    ASSERT_EQ(build("--set texture.mine.green_level=0").status, 0);
    EXPECT_GT(middleOfPanel("material/mine")[0], middleOfPanel("material/mine")[1] + 100);
}

TEST_F(OwnShader, ABomAndCrlfChangeNoKeyAndNoByte) {
    ASSERT_EQ(build().status, 0);
    const std::string manifest = test::readText(folder / "cache/manifest.json");
    ASSERT_EQ(test::run(folder, R"(sed -i 's/$/\r/; 1s/^/\xEF\xBB\xBF/' art/*)").status, 0);
    const test::Result again = build("| tr -d ' \n'");
    EXPECT_CONTAINS(again.out, "\"built\":[]");
    EXPECT_EQ(test::readText(folder / "cache/manifest.json"), manifest);
}

TEST_F(OwnShader, FaultsGiveAPlaceAndStatusTwo) {
    for (const auto& [setting, cause] : {std::pair("size=8192", "4096"),
                                         {"size=100", "power of two"},
                                         {"green_level=2", "green_level"},
                                         {"gren_level=1", "green_level"}}) {
        const test::Result result = build(std::string("--set texture.mine.") + setting);
        EXPECT_EQ(result.status, 2) << setting;
        EXPECT_CONTAINS(result.err, cause);
    }
    folder.write("art/part.glsl", "float mask(vec2 uv) {\n    return nothing;\n}\n");
    const test::Result result = build();
    EXPECT_EQ(result.status, 2);
    EXPECT_CONTAINS(result.err, "art/part.glsl:2:");
}

TEST_F(OwnShader, ASeamIsAWarningEvenWhenReused) {
    folder.write("art/part.glsl", "float mask(vec2 uv) { return uv.x; }\n");
    for (int pass = 0; pass < 2; ++pass) {
        const test::Result result = build();
        EXPECT_EQ(result.status, 0);
        EXPECT_CONTAINS(result.err, "texture/mine: a seam will show");
    }
}

TEST(Families, AreDistinctSeamlessAndTheSameOnEveryDriver) {
    const test::Scratch folder;
    std::string recipe(kHeader);
    std::size_t count = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(test::sourcePath("baker/library/surfaces"))) {
        recipe += fmt::format("[texture.{0}]\nfamily = \"{0}\"\ncompression = \"none\"\nseed = 1\n",
                              file.path().stem().string());
        ++count;
    }
    ASSERT_GE(count, 30U);
    folder.write("pack.toml", recipe);
    const test::Result native =
        test::run(folder, "saltbake build pack.toml -o cache --quality low");
    ASSERT_EQ(native.status, 0) << native.err;
    EXPECT_FALSE(test::contains(native.err, "seam"))
        << native.err.substr(native.err.find("warning"));

    const Cache cache(folder / "cache");
    std::set<std::string> normals;
    for (const AssetEntry& asset : cache.manifest().assets) {
        normals.emplace(
            asText(cache.read("textures" + asset.id.substr(asset.id.find('/')) + "/normal.ktx2")));
    }
    EXPECT_EQ(normals.size(), count);

    for (const char* driver : {"GALLIUM_OVERRIDE_CPU_CAPS=sse2", "LP_NATIVE_VECTOR_WIDTH=128"}) {
        const test::Result other = test::run(
            folder,
            fmt::format(
                "rm -rf store other; MESA_SHADER_CACHE_DISABLE=true {} saltbake build pack.toml "
                "-o other --store store --quality low && diff -rq cache other",
                driver));
        EXPECT_EQ(other.status, 0) << driver << '\n' << other.out;
    }
}

TEST(TextureKind, KeysEachGpuAndDriverApart) {
    const test::Scratch folder;
    const Recipe recipe =
        loadRecipe(folder.write("pack.toml", kHeader), {.sections = sectionsOf({textureKind()})});
    const auto keyedParams = [&](const ShaderDevice& device) {
        const std::vector<AssetKind> kinds = {textureKind(device)};
        return Planner(kinds, recipe, Quality::Low).plan("texture/wood").entry.params;
    };
    EXPECT_FALSE(keyedParams({}).has("--device"));
    const Value first = keyedParams({gl::Device::Gpu, "Radeon, Mesa 22"});
    EXPECT_EQ(first["--device"].text(), "gpu");
    EXPECT_EQ(first["--gpu"].text(), "Radeon, Mesa 22");
    EXPECT_NE(first, keyedParams({gl::Device::Gpu, "Radeon, Mesa 23"}));
}

}  // namespace
}  // namespace salt
