// Skies other than the storm, dry ground, and what surfaces and their manual say.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "baker/base/toml.hpp"
#include "baker/kinds/light/gather.hpp"
#include "baker/kinds/light/light_kind.hpp"
#include "baker/kinds/sky/environment.hpp"
#include "baker/kinds/sky/weather.hpp"
#include "common/cache/cache.hpp"
#include "common/cache/level/ground_map.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/light/light_maps.hpp"
#include "common/cache/model/model.hpp"
#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/text.hpp"
#include "common/image/colour.hpp"
#include "common/math/transform.hpp"
#include "tests/baker/kinds/shaders.hpp"

namespace salt::test {
namespace {

using namespace kinds::sky;

Sky skyOf(const std::string& keys) {
    return skyFrom(skyParams(parseToml(keys, "sky.toml"), Quality::Low), 1);
}

class Looks : public testing::Test {
  protected:
    Cache bake(const std::string& recipe, const std::string& only) {
        folder.write("r.toml", "format = 1\n" + recipe);
        const Result result =
            run(folder, "saltbake build r.toml --quality low -o out --only '" + only + "'");
        EXPECT_EQ(result.status, 0) << result.err;
        return Cache(folder / "out");
    }

    Scratch folder;
};

TEST(Weather, TheStormKeepsItsSunAndOnlyARainstormHasLightning) {
    for (const char* keys : {"", "sun_height = 13"}) {
        const Sky storm = skyOf(keys);
        EXPECT_EQ(storm.sunColour, hexColour(0xffc48a) * 6.2F);
        EXPECT_EQ(storm.haze, 0.0016F);
        EXPECT_EQ(storm.lightningInterval, 28);
        EXPECT_FALSE(storm.fair);
    }
    EXPECT_EQ(skyOf("rain = 0").lightningInterval, 0);
    EXPECT_EQ(skyOf("cloud = 0.15").lightningInterval, 0);
    EXPECT_EQ(skyOf("rain = 0\nlightning_interval = 9").lightningInterval, 9);
}

TEST(Weather, TheSunReddensAndFadesAsItSinksAndThenTheMoonShines) {
    Sky higher = skyOf("sun_height = 90");
    for (int height = 89; height >= 0; --height) {
        const Sky sky = skyOf(fmt::format("sun_height = {}", height));
        EXPECT_LE(sky.sunColour.g, higher.sunColour.g) << height;
        EXPECT_LE(sky.sunColour.b / sky.sunColour.r,
                  higher.sunColour.b / higher.sunColour.r + 1e-6F);
        EXPECT_FALSE(sky.moonlit);
        higher = sky;
    }
    const Sky night = skyOf("sun_height = -20\nmoon_yaw = 90\nmoon_height = 30");
    EXPECT_LT(glm::distance(night.sunDirection, vec3(-std::sqrt(0.75F), 0.5F, 0)), 1e-5F);
    EXPECT_GT(night.sunColour.b, night.sunColour.r);
    EXPECT_LT(night.sunColour.b, 0.1F * skyOf("sun_height = 50").sunColour.b);
    EXPECT_EQ(skyOf("sun_height = 2\nsun_colour = '#fff'\nsun_strength = 3").sunColour, vec3(3));
}

TEST_F(Looks, AFairSkyIsBlueWithAPaleHorizonAndAboutTheCloudThatWasAskedFor) {
    const auto mapOf = [&](const std::string& keys) {
        const Cache cache =
            bake("[level.sky]\nrain = 0\nsun_height = 50\nsize = 256\n" + keys, "level/sky");
        return halfFloatSlice(readKtx2(cache.read(kSkyMapPath), kSkyMapPath), 0);
    };
    const auto coverOf = [](const Image<vec4>& map) {
        float sum = 0;
        for (const vec4& texel : map.pixels) {
            sum += texel.a;
        }
        return sum / static_cast<float>(map.pixels.size());
    };
    const Image<vec4> clear = mapOf("cloud = 0");
    const vec4 zenith = clear.at(0, 0);
    const vec4 horizon = clear.at(0, clear.height - 1);
    EXPECT_EQ(coverOf(clear), 0);
    EXPECT_GT(zenith.b, 3 * zenith.r);
    EXPECT_LT(horizon.b, 2 * horizon.r);
    EXPECT_GT(horizon.g, 2 * zenith.g);

    const Image<vec4> dusty = mapOf("cloud = 0.3\nhaze_colour = '#e0b080'");
    EXPECT_NEAR(coverOf(dusty), 0.35F, 0.2F);
    EXPECT_GT(dusty.at(0, dusty.height - 1).r, dusty.at(0, dusty.height - 1).b);
}

TEST_F(Looks, WithoutRainTheGroundIsDryButForPlacedPuddlesAndItsBlotchesCanGo) {
    const Cache cache = bake(R"(
        level.sky.rain = 0
        level.roof_hole.a = { min = [-6, 0, -6], max = [-4, 3, -4] }
        [level.ground]
        mottling = 0
        cracks = 0
        lane.a.path = [[-15, 0], [0, 0]]
        puddle.a = { at = [12, 12], size = [3, 3] })",
                             "level/ground");
    const GroundMap ground(cache);
    EXPECT_TRUE(ground.isPuddle({12, 12}));
    for (int x = -40; x < 10; ++x) {
        for (int z = -40; z < 10; ++z) {
            ASSERT_EQ(ground.wetness(vec2(x, z) / 2.0F), 0) << x << " " << z;
        }
    }
    const Image<Rgba8> detail = decodeLevel(readKtx2(cache.read(kGroundDetailPath), "detail"), 0);
    for (const Rgba8& texel : detail.pixels) {
        ASSERT_EQ((Rgba8{0, texel[1], texel[2], texel[3]}), (Rgba8{0, 128, 0, 0}));
    }
}

TEST_F(Looks, AMaterialsColourIsItsTintedTexturesMeanUnlessItIsGiven) {
    folder.write("half.glsl", surfWith("s.albedo = uv.x < 0.5 ? vec3(0.8, 0.2, 0) : vec3(0);"
                                       "s.tint = uv.x < 0.5 ? 0.0 : 1.0;"));
    folder.write("r.toml", R"(format = 1
        texture.half = { shader = "half.glsl", size = 16 }
        material.a_masked = { texture = "half", tint = [0, 0, 0.6] }
        material.a_whole = { texture = "half", tint = [0.5, 1, 0], tint_mode = "multiply" }
        material.a_given = { texture = "half", colour = [0, 1, 0] })");
    const auto colourOf = [&](const std::string& name) {
        EXPECT_EQ(run(folder, "saltbake build r.toml -o out --only 'material/a_*'").status, 0);
        return readMaterial(Cache(folder / "out").readJson("materials/" + name + ".json")).colour;
    };
    EXPECT_LT(glm::distance(colourOf("a_masked"), vec3(0.4F, 0.1F, 0.3F)), 0.02F);
    EXPECT_LT(glm::distance(colourOf("a_whole"), vec3(0.45F, 0.6F, 0)), 0.02F);
    EXPECT_EQ(colourOf("a_given"), vec3(0, 1, 0));
}

TEST(Hills, LightIsTracedUpToTheirTopsAndIsNotBlottedFromInside) {
    // A ridge 20 m high, with faces at 63 degrees.
    std::vector<Vertex> vertices;
    for (const vec2 corner : {vec2(-10, 0), vec2(0, 20), vec2(10, 0)}) {
        for (const float z : {-6.0F, 6.0F}) {
            vertices.push_back(
                {{corner, z}, {0, 1, 0}, {}, {255, 255, 255, 255}, {255, 255, 255, 0}});
        }
    }
    const Primitive ridge{
        .vertices = std::move(vertices),
        .indices = std::vector<std::uint32_t>{0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5}};
    const Model model{.nodes = {{.primitives = {ridge}, .extras = nodeExtras(NodeRole::Terrain)}},
                      .materials = {{.colour = vec3(0.5F)}}};
    Level level;
    level.extent = {{-10, 0, -6}, {10, 40, 6}};
    level.ground = {{-10, -1, -6}, {10, 0, 6}};
    level.hasTerrain = true;
    const kinds::light::Lighting lighting{
        .surroundings = [](vec3 toward) { return vec3(toward.y > 0 ? 1 : 0); }, .hasSlopes = true};
    const Texture means =
        readKtx2(kinds::light::traceLight(level, model, lighting, 1, 5).front().contents, "means");
    const vec3 origin = means.metadata["origin"].vec3();
    ASSERT_GE(origin.y + static_cast<float>(means.height), 25);
    const Image<vec4> section = halfFloatSlice(means, means.depth / 2);
    for (int y = 2; y < 18; ++y) {
        for (int x = 0; x < section.width; ++x) {
            const vec2 at = vec2(origin) + vec2(x, y);
            if (at.y > 20 - 2 * std::abs(at.x) - 2) {
                // A third of all directions is open sky, and the face gives back some more.
                EXPECT_GT(section.at(x, y).g, 0.3F) << x << " " << y;
            }
        }
    }
}

TEST(ShaderLibrary, OverlayAndBuryBlendHeightAndOcclusionWhichCoverKeeps) {
    const ShaderFiles files = ShaderFiles::embedded();
    const File mine{"mine.glsl", R"(#include <layers.glsl>
    void bakeTexel(ivec2 texel, inout vec4 targets[2]) {
        float x = texel.x == 0 ? 0.25 : 0.75;
        Surface stone = Surface(vec3(0.0), 0.0, 1.0, 0.5, 0.0, x);
        Surface sand = Surface(vec3(1.0), 0.0, 0.2, 0.5, 0.0, 0.5);
        Surface covered = stone, overlaid = stone, buried = stone;
        cover(covered, sand, 0.25);
        overlay(overlaid, sand, 0.25);
        float share = bury(buried, sand, 0.1);
        targets[0] = vec4(covered.height, covered.occlusion, overlaid.height, overlaid.occlusion);
        targets[1] = vec4(buried.height, buried.occlusion, buried.albedo.r, share);
    })"};
    const auto row = ExactShader(files, {files.readBuiltIn("shaders/bake/surface_head.glsl"), mine})
                         .runFloat({.width = 2, .height = 1, .targets = 2});
    EXPECT_LT(glm::distance(row[0].at(0, 0), vec4(0.25F, 1, 0.3125F, 0.8F)), 1e-6F);
    EXPECT_LT(glm::distance(row[1].at(0, 0), vec4(0.5F, 0.2F, 1, 1)), 1e-6F);
    EXPECT_LT(glm::distance(row[1].at(1, 0), vec4(0.75F, 1, 0, 0)), 1e-6F);
}

/// Such as "float dome(float x)", of each function that is not marked as internal.
std::set<std::string> signaturesIn(const std::string& glsl) {
    std::set<std::string> signatures;
    const std::vector<std::string> lines = split(glsl, '\n');
    for (std::size_t at = 1; at < lines.size(); ++at) {
        std::string text = lines[at];
        if (text.empty() || std::isalpha(text[0]) == 0 || lines[at - 1] == "// Internal." ||
            text.find('(') >= text.find_first_of("={;")) {
            continue;
        }
        while (!contains(text, ")")) {
            text += ' ' + lines.at(at + 1).substr(lines.at(at + 1).find_first_not_of(' '));
            ++at;
        }
        signatures.insert(text.substr(0, text.find(')') + 1));
    }
    return signatures;
}

TEST(ShaderLibrary, TheManualGivesEveryFunctionsSignatureAndNoOther) {
    std::set<std::string> defined;
    for (const auto& file : std::filesystem::directory_iterator(sourcePath("shaders/lib"))) {
        defined.merge(signaturesIn(readText(file.path())));
    }
    ASSERT_TRUE(defined.contains("float dome(float x)"));
    std::set<std::string> listed;
    for (const std::string& line : split(readText(sourcePath("docs/shader-library.md")), '\n')) {
        if (line.starts_with("| `")) {
            const std::vector<std::string> pieces = split(split(line, '|').at(1), '`');
            std::ranges::copy_if(pieces, std::inserter(listed, listed.end()),
                                 [](const std::string& piece) { return contains(piece, "("); });
        }
    }
    for (const std::string& signature : defined) {
        EXPECT_EQ(listed.erase(signature), 1U) << "docs/shader-library.md lacks " << signature;
    }
    EXPECT_EQ(listed, std::set<std::string>()) << "are not in shaders/lib";
}

}  // namespace
}  // namespace salt::test
