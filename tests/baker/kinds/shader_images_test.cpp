#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/image/png.hpp"
#include "common/math/random.hpp"
#include "tests/baker/kinds/shaders.hpp"
#include "tests/product/shell.hpp"

namespace salt::test {
namespace {

Image<vec4> randomImage(int width, int height) {
    Image<vec4> image(width, height);
    Random random(5);
    for (vec4& texel : image.pixels) {
        texel = vec4(random.inBox(vec3(0), vec3(1)), 1);
    }
    return image;
}

/// `expression`, of `a` and `uv`, over a square.
Image<vec4> read(const std::string& options, const std::string& expression, Image<vec4> image,
                 int side) {
    return load("uniform sampler2D a; // [" + options +
                "]\n"
                "void bakeTexel(ivec2 texel, inout vec4 targets[1]) {\n"
                "vec2 uv = (vec2(texel) + 0.5) / bakeSize; targets[0] = " +
                expression + "; }")
        .runFloat({.width = side, .height = side, .images = {{std::move(image)}}})[0];
}

/// As OpenGL's specification has it.
int wrapped(const std::string& wrap, int at, int size) {
    const int turn = (at % (2 * size) + 2 * size) % (2 * size);
    return wrap == "clamp"                   ? std::clamp(at, 0, size - 1)
           : wrap == "repeat" || turn < size ? turn % size
                                             : 2 * size - 1 - turn;
}

TEST(ShaderImages, FilterAndWrapAsOpenGlSays) {
    constexpr int kSide = 32;
    const Image<vec4> image = randomImage(7, 5);
    for (const std::string wrap : {"repeat", "clamp", "mirror"}) {
        const Image<vec4> smooth = read(wrap, "texture(a, 5 * uv - 2)", image, kSide);
        const Image<vec4> crisp =
            read(wrap + ", nearest", "textureLod(a, 5 * uv - 2, 0)", image, kSide);
        const auto texel = [&](int x, int y) {
            return image.at(wrapped(wrap, x, 7), wrapped(wrap, y, 5));
        };
        for (int index = 0; index < kSide * kSide; ++index) {
            const glm::dvec2 place =
                ((glm::dvec2(index % kSide, index / kSide) + 0.5) / double{kSide} * 5.0 - 2.0) *
                glm::dvec2(7, 5);
            double expected = 0;
            for (const ivec2 corner : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
                const ivec2 at = ivec2(glm::floor(place - 0.5)) + corner;
                const glm::dvec2 weight = 1.0 - glm::abs(place - 0.5 - glm::dvec2(at));
                expected += weight.x * weight.y * texel(at.x, at.y).g;
            }
            ASSERT_NEAR(smooth.pixels[index].g, expected, 1e-6) << wrap << index;
            const ivec2 nearest = glm::floor(place);
            ASSERT_EQ(crisp.pixels[index], texel(nearest.x, nearest.y)) << wrap << index;
        }
    }
}

TEST(ShaderImages, GiveTheirOwnTexelsAndSizes) {
    const Image<vec4> image = randomImage(12, 6);
    EXPECT_EQ(read("data", "texelFetch(a, texel, 0)", image, 4).at(3, 1), image.at(3, 1));
    EXPECT_EQ(read("flip", "texelFetch(a, texel, 0)", image, 4).at(3, 1), image.at(3, 4));
    EXPECT_EQ(read("data", "vec4(textureSize(a, 0), textureSize(a, 2).x, textureQueryLevels(a))",
                   image, 1)
                  .at(0, 0),
              vec4(12, 6, 3, 4));
    EXPECT_EQ(read("data", "textureGather(a, vec2(0.25, 0.5), 2)", image, 1).at(0, 0),
              vec4(image.at(2, 3).b, image.at(3, 3).b, image.at(3, 2).b, image.at(2, 2).b));
}

TEST(ShaderImages, DetailTooFineForTheTextureBecomesItsMean) {
    Image<vec4> stripes(500, 300);
    for (int index = 0; index < 500 * 300; ++index) {
        stripes.pixels[index] = vec4(index % 5 == 0 ? 1 : 0);
    }
    const std::string ways =
        "vec4(texture(a, uv).r, texture(a, 3 * uv, log2(3.0)).r,"
        "textureGrad(a, 2 * uv, dFdx(2 * uv), dFdy(2 * uv)).r, textureLod(a, uv, 0).r)";
    float unfiltered = 0;
    for (const vec4& texel : read("data", ways, stripes, 32).pixels) {
        ASSERT_LT(glm::length(vec3(texel) - 0.2F), 0.02F);
        unfiltered = std::max(unfiltered, texel.a);
    }
    EXPECT_GT(unfiltered, 0.7F);
}

TEST(ShaderImages, MistakesInADeclarationAreNamed) {
    EXPECT_CONTAINS(bakeError("\nuniform sampler2D a; // [color]"),
                    "mine.glsl:2: an image has no option 'color'");
    EXPECT_CONTAINS(bakeError("uniform sampler2D a; // [clamp, mirror]"), "one of repeat");
    EXPECT_CONTAINS(bakeError("uniform sampler2D a[2];"), "one image a line");
    EXPECT_CONTAINS(bakeError(surfWith("s.height = texture(iChannel1, uv).r;")), "i_channel1");
}

class ImageRecipes : public Shell {
  protected:
    ImageRecipes() {
        // Grain, under a light that fades from one corner to the other.
        Image<Rgba8> photo(150, 100);
        Random random(3);
        for (int y = 0; y < 100; ++y) {
            for (int x = 0; x < 150; ++x) {
                const int ramp = 70 + x / 2 + y / 2;
                const auto grey = static_cast<std::uint8_t>(static_cast<float>(ramp) *
                                                            random.range(0.85F, 1.15F));
                photo.at(x, y) = {grey, grey, grey, 255};
            }
        }
        folder.write("photo.png", asText(encodePng(photo)));
        folder.write("grey.png", asText(encodePng(Image<Rgba8>(3, 3, {128, 128, 128, 255}))));
    }

    void write(const std::string& shader, const std::string& keys,
               const std::string& more = "") const {
        folder.write("a.glsl", shader);
        folder.write("r.toml",
                     "format = 1\n" + more +
                         "\ntexture.a = {shader = 'a.glsl', size = 64, compression = 'none', " +
                         keys + "}");
    }

    Image<Rgba8> map(const std::string& name) const {
        return decodeLevel(
            readKtx2(toBlob(readText(folder / ("out/textures/" + name + ".ktx2"))), name));
    }

    const std::string bake = "saltbake build r.toml -o out";
};

TEST_F(ImageRecipes, ColourArrivesLinearAndDataAsStoredAndEitherEditRebakes) {
    write(
        "uniform sampler2D photo; // [colour]\n" + surfWith("s.roughness = texture(photo, uv).g;"),
        "photo = 'grey.png'");
    EXPECT_CONTAINS(succeed(bake + " --depfile d; cat d").out, "grey.png");
    EXPECT_EQ(map("a/orm").at(9, 9)[1], 55);
    succeed("sed -i s/colour/data/ a.glsl; " + bake);
    EXPECT_EQ(map("a/orm").at(9, 9)[1], 128);
    const Result edited = succeed("cp photo.png grey.png; " + bake + " --explain");
    EXPECT_CONTAINS(edited.out + edited.err, "grey.png edited");
    EXPECT_CONTAINS(refuse("echo no > grey.png; " + bake), "grey.png");
}

TEST_F(ImageRecipes, ShadertoysChannelComesOutAsItWentIn) {
    write(
        "void mainImage(out vec4 O, vec2 U) { O = texture(iChannel2, U / "
        "iChannelResolution[2].xy); }",
        "i_channel2 = 'texture/b'",
        "texture.b = {family = 'brick', size = 64, compression = 'none'}");
    succeed(bake);
    EXPECT_EQ(map("a/albedo").pixels, map("b/albedo").pixels);
}

TEST_F(ImageRecipes, AnotherTexturesMapsGiveItsSurfaceBack) {
    write(
        "#include <photo.glsl>\nuniform sampler2D albedo;\nuniform sampler2D orm;\nuniform "
        "sampler2D height;\n"
        "Surface surf(vec2 uv) { return fromMaps(albedo, orm, height, uv); }",
        "albedo = 'texture/b', orm = 'texture/b/orm', height = 'texture/b/height', tile_size = 1, "
        "relief = 0.01",
        "texture.b = {family = 'painted_steel', size = 64, compression = 'none', tile_size = 1, "
        "relief = 0.01}");
    succeed(bake + "; cmp out/textures/{a,b}/height.ktx2; cmp out/textures/{a,b}/normal.ktx2");
    EXPECT_EQ(map("a/albedo").pixels, map("b/albedo").pixels);
    EXPECT_EQ(map("a/orm").pixels, map("b/orm").pixels);
    EXPECT_EQ(json(bake + " --json --set texture.b.seed=2")["built"].items().size(), 2U);
    EXPECT_CONTAINS(refuse(bake + " --set texture.a.orm=texture/a"), "made from itself");
    EXPECT_CONTAINS(refuse(bake + " --set texture.a.orm=texture/b/norml"), "'normal'");
    EXPECT_CONTAINS(refuse(bake + " --set texture.a.orm=texture/b/emission"), "no emission map");
    EXPECT_CONTAINS(refuse(bake + " --set texture.a.orm=texture/c"), "there is no texture 'c'");
}

TEST_F(ImageRecipes, APhotoTilesEvenlyAndTheSameOnEveryCpu) {
    const std::string head = "#include <photo.glsl>\nuniform sampler2D photo; // [clamp]\n";
    write(head + surfWith("s.albedo = texture(photo, uv).rgb;"), "photo = 'photo.png'");
    EXPECT_CONTAINS(succeed(bake).err, "seam");
    write(head + surfWith("s = fromPhoto(photo, uv, 0.8);"), "photo = 'photo.png'");
    EXPECT_FALSE(contains(succeed(bake).err, "seam"));
    const Image<Rgba8> albedo = map("a/albedo");
    std::array<int, 16> blocks{};
    for (int index = 0; index < 64 * 64; ++index) {
        blocks[index % 64 / 16 + 4 * (index / 1024)] += albedo.pixels[index][1];
    }
    // In the photo, the brightest of these is 1.7 times the darkest.
    EXPECT_LT(std::ranges::max(blocks), 1.05 * std::ranges::min(blocks));
    EXPECT_NEAR(blocks[5] / 256.0, 135, 6);
    succeed(R"(LP_NATIVE_VECTOR_WIDTH=128 saltbake build r.toml --store s2 -o narrow -j 1
        GALLIUM_OVERRIDE_CPU_CAPS=sse2 MESA_SHADER_CACHE_DISABLE=true saltbake build r.toml --store s3 -o sse2
        diff -r out narrow; diff -r out sse2)");
}

}  // namespace
}  // namespace salt::test
