#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "baker/base/built_in_files.hpp"
#include "baker/kinds/decals/labels.hpp"
#include "baker/kinds/decals/projection.hpp"
#include "common/cache/cache.hpp"
#include "common/cache/level/ground_map.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

using namespace canvas;
using namespace kinds::decals;

float coveredArea(const Canvas& canvas) {
    double sum = 0;
    for (const vec4& pixel : canvas.premultiplied().pixels) {
        sum += pixel.a;
    }
    return static_cast<float>(sum) * canvas.pixelSize() * canvas.pixelSize();
}

float areaOf(const Path& path) {
    Canvas canvas({96, 96}, 4);
    canvas.fill(path, solid(vec3(1)));
    return coveredArea(canvas);
}

TEST(Canvas, CoversTheAreaThatGeometryGives) {
    Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        const vec2 size = random.inBox(vec3(0.05F), vec3(2));
        const Path box = rectangle({0, 0}, size).turned(random.range(0, kTau));
        EXPECT_NEAR(areaOf(box), size.x * size.y, 0.01F);
        EXPECT_NEAR(areaOf(box + box), size.x * size.y, 0.01F) << "a union, not a sum";
    }
    EXPECT_NEAR(areaOf(disc({0, 0}, 1.5F).without(disc({0.2F, 0}, 1))), kPi * 1.25F, 0.03F);
    EXPECT_NEAR(areaOf(stroke({{-1, 0}, {1, 0}}, 0.4F)), 0.8F + kPi * 0.04F, 0.01F);
}

TEST(Canvas, ErasesAndShades) {
    Canvas canvas({64, 64}, 2);
    canvas.flood(linearGradient({-1, 0}, {0, 0, 0, 1}, {1, 0}, vec4(1)));
    EXPECT_NEAR(canvas.premultiplied().at(16, 5).r, 16.5F / 64, 1e-4F);
    canvas.fill(rectangle({0, 0}, {1, 1}), solid(vec3(1), 0.5F), Blend::Erase);
    EXPECT_NEAR(coveredArea(canvas), 3.5F, 1e-3F);
}

TEST(Canvas, BledColourLeavesNoDarkFringe) {
    Canvas canvas({40, 40}, 2);
    canvas.fill(disc({0.3F, 0}, 0.4F), solid({1, 0.5F, 0}));
    for (const vec4& texel : bleed(canvas.premultiplied()).pixels) {
        ASSERT_LT(glm::distance(vec3(texel), vec3(1, 0.5F, 0)), 1e-3F);
    }
}

TEST(Labels, TheStencilOHasBridges) {
    const auto hasBridges = [](const char* file) {
        const Font font(toBlob(builtInFiles().read(std::string("fonts/") + file)), file);
        Canvas canvas({128, 128}, 2);
        canvas.fill(font.text("O", 1.6F), solid(vec3(1)));
        // A bridge lets some straight line from the middle get out without crossing ink.
        for (float degrees = 0; degrees < 360; ++degrees) {
            const vec2 way(std::cos(radians(degrees)), std::sin(radians(degrees)));
            float ink = 0;
            for (float reach = 0; reach < 63; ++reach) {
                const ivec2 at(64.0F + way * reach);
                ink += canvas.premultiplied().at(at.x, at.y).a;
            }
            if (ink == 0) {
                return true;
            }
        }
        return false;
    };
    EXPECT_TRUE(hasBridges("allerta_stencil.otf"));
    EXPECT_FALSE(hasBridges("B612-Bold.otf"));
}

TEST(Labels, CheckDigitsFollowIso6346) {
    EXPECT_EQ(checkDigit("CSQU305438"), 3);  // the standard's own example
    const std::string values = "0123456789A?BCDEFGHIJK?LMNOPQRSTU?VWXYZ";
    Random random(2);
    for (int trial = 0; trial < 200; ++trial) {
        std::string number = containerNumber(kShippingLines.at(trial % 4).owner, random);
        std::erase(number, ' ');
        std::size_t sum = 0;
        for (int index = 0; index < 10; ++index) {
            sum += values.find(number[index]) << index;
        }
        EXPECT_EQ(number.substr(10), std::to_string(sum % 11 % 10)) << number;
    }
}

TEST(Atlas, ShelvesKeepTheirPaddingAndSpillToFurtherPages) {
    Random random(3);
    std::vector<ivec2> sizes;
    for (int count = 0; count < 200; ++count) {
        sizes.emplace_back(random.inBox(vec3(1), {120, 50, 1}));
    }
    const std::vector<Cell> cells = packShelves(sizes, 256, 4);
    EXPECT_GT(std::ranges::max(cells, {}, &Cell::page).page, 3);
    std::map<int, Image<int>> pages;
    for (const Cell& cell : cells) {
        Image<int>& used = pages.try_emplace(cell.page, 256, 256).first->second;
        for (int y = cell.corner.y - 4; y < cell.corner.y + cell.size.y + 4; ++y) {
            for (int x = cell.corner.x - 4; x < cell.corner.x + cell.size.x + 4; ++x) {
                ASSERT_TRUE(x >= 0 && y >= 0 && x < 256 && y < 256 && used.at(x, y)++ == 0);
            }
        }
    }
}

TEST(Projection, ADecalIsCutToItsSlotAndMissesWhatFacesAway) {
    std::vector<Vertex> corners;
    for (const vec2 corner : {vec2(-5, -5), vec2(5, -5), vec2(0, 5)}) {
        corners.push_back({vec3(corner, 0), {0, 0, 1}});
    }
    const Primitive wall{.vertices = corners, .indices = std::vector<std::uint32_t>{0, 1, 2}};
    const Model level{.nodes = {{.primitives = {wall}, .extras = nodeExtras(NodeRole::Static)}},
                      .materials = {Material()}};
    const Projected result = project({{.slot = {.size = {2, 1}}},
                                      {.slot = {.normal = {0, 0, -1}}},
                                      {.slot = {.centre = {0, 0, 1}}}},
                                     level);
    EXPECT_EQ(result.missed, (std::vector<std::size_t>{1, 2}));
    for (const Vertex& vertex : result.model.nodes.at(0).primitives.at(0).vertices) {
        EXPECT_NEAR(vertex.uv.x, 0.5F + vertex.position.x / 2, 1e-5F);
        EXPECT_NEAR(vertex.uv.y, 0.5F - vertex.position.y, 1e-5F);
        EXPECT_LE(std::abs(vertex.position.x), 1.0001F);
        EXPECT_GT(vertex.position.z, 0);
    }
}

TEST(Labels, ComeFromTheRecipeAndNameACharacterThatTheFontLacks) {
    const Scratch folder;
    folder.write("own.otf", builtInFiles().read("fonts/B612-Regular.otf"));
    folder.write(
        "signs.toml",
        "format = 1\n[atlas.signs]\nkind = \"labels\"\nsize = 256\n[atlas.signs.label.gate]\n"
        "font = \"own.otf\"\ntext = \"Quai été\"\n");
    ASSERT_EQ(run(folder, "saltbake build signs.toml -o out").err.find("signs.toml:"),
              std::string::npos);
    EXPECT_TRUE(Cache(folder / "out").readJson("atlases/signs/atlas.json")["regions"].has("gate"));
    const Result refused =
        run(folder, "sed -i s/été/港/ signs.toml; saltbake build signs.toml -o out");
    EXPECT_EQ(refused.status, 2);
    EXPECT_CONTAINS(refused.err, "signs.toml:7:");
    EXPECT_CONTAINS(refused.err, "港");
}

TEST(Ground, TheGameFindsWaterAndPaintWhereTheRecipePutThem) {
    const Scratch folder;
    folder.write("lot.toml", R"(format = 1
[level]
extent = { min = [-20, -1, -10], max = [20, 5, 30] }
slab = { material = "asphalt", min = [-20, -10], max = [20, 30] }
[level.ground]
flooded = 0
puddle.one = { at = [8, 20], size = [8, 2], yaw = 90, depth = 0.02 }
marking.stop = { shape = "line", path = [[-10, 5], [0, 5]], width = 0.5, colour = "yellow" }
)");
    const auto bake = [&](const std::string& flags) {
        const Result result = run(
            folder, "saltbake build lot.toml --quality low --only level/ground -o out " + flags);
        EXPECT_EQ(result.status, 0) << result.err;
        return Cache(folder / "out");
    };
    const Cache cache = bake("");
    const GroundMap ground(cache);
    EXPECT_GE(ground.waterDepth({8, 20}), 0.019F);
    EXPECT_TRUE(ground.isPuddle({8, 22}));
    EXPECT_FALSE(ground.isPuddle({11, 20}));
    EXPECT_EQ(ground.wetness({8, 20}), 1);

    const Texture markings = readKtx2(cache.read(kGroundMarkingsPath), "markings");
    const Image<Rgba8> paint = decodeLevel(markings);
    const float pitch = markings.tileSize / static_cast<float>(paint.width);
    const ivec2 onLine((vec2(-5, 5) - markings.metadata["origin"].vec2()) / pitch);
    EXPECT_EQ(paint.at(onLine.x, onLine.y), (Rgba8{0, 255, 0, 255}));
    const float texels =
        std::accumulate(paint.pixels.begin(), paint.pixels.end(), 0.0F,
                        [](float sum, Rgba8 texel) { return sum + texel[1] / 255.0F; });
    EXPECT_NEAR(texels * pitch * pitch, 10 * 0.5F, 0.1F);

    const GroundMap flooded(bake("--set level.ground.flooded=0.4"));
    Random random(4);
    int wet = 0;
    for (int trial = 0; trial < 4000; ++trial) {
        wet += flooded.isPuddle(random.inBox({-23, -13, 0}, {23, 33, 0})) ? 1 : 0;
    }
    EXPECT_NEAR(wet / 4000.0, 0.4, 0.04);
}

}  // namespace
}  // namespace salt::test
