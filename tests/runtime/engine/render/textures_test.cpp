#include "runtime/engine/assets/textures.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <set>
#include <thread>

#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/math/random.hpp"
#include "runtime/engine/assets/software_relief.hpp"
#include "tests/runtime/engine/render/stage.hpp"

namespace salt::inline engine::render {
namespace {

using namespace assets;
using enum TextureFormat;

Texture randomBlocks(TextureFormat format, ivec2 size, std::uint32_t seed) {
    Random random(seed);
    Texture map{.format = format, .width = size.x, .height = size.y};
    for (int level = 0; level < fullLevelCount(std::max(size.x, size.y)); ++level) {
        Bytes bytes(map.levelBytes(level));
        std::ranges::generate(bytes,
                              [&] { return static_cast<std::uint8_t>(random.range(0, 256)); });
        for (std::size_t at = 0; format == Bc1Srgb && at < bytes.size(); at += 8) {
            bytes[at + 1] |= 0x80;  // four colours, as the baker's blocks have
            bytes[at + 3] &= 0x7F;
        }
        map.levels.emplace_back(std::move(bytes));
    }
    return map;
}

TEST(Errands, DeliversEachOnceOnItsOwnersThreadAndKeepsFewReady) {
    constexpr int kCount = 500;
    std::atomic<int> fetched = 0;
    int mostAhead = 0;
    std::set<int> delivered;
    Errands errands;
    for (int index = 0; index < kCount; ++index) {
        errands.add([&, index, owner = std::this_thread::get_id()]() -> Errands::Delivery {
            ++fetched;
            return [&, index, owner] {
                EXPECT_EQ(std::this_thread::get_id(), owner);
                mostAhead = std::max(mostAhead, fetched - static_cast<int>(delivered.size()));
                EXPECT_TRUE(delivered.insert(index).second);
            };
        });
        std::this_thread::yield();
    }
    errands.deliverAll();
    EXPECT_EQ(delivered.size(), kCount);
    EXPECT_LT(mostAhead, 20);
    errands.add([]() -> Errands::Delivery { throw Error("no such file"); });
    EXPECT_EQ(test::errorOf([&] { errands.deliverAll(); }), "no such file");
}

TEST(LayerFitting, ChangesNoTexel) {
    std::uint32_t seed = 0;
    for (const TextureFormat format : {Bc1, Bc1Srgb, Bc3Srgb, Bc5}) {
        for (const int doublings : {0, 1, 2, 3}) {
            Texture map = randomBlocks(format, {16, 8}, ++seed);
            map.zeroAlpha = format == Bc1Srgb && doublings % 2 == 0;
            const LayerShape shape = layerShapeOf(map, 16 << doublings, true);
            ASSERT_EQ(shape, (LayerShape{format == Bc1Srgb ? Bc3Srgb : format, 16 << doublings,
                                         8 << doublings, 5 + doublings}));
            Texture layer{.format = shape.format, .width = shape.width, .height = shape.height};
            for (int level = 0; level < shape.levels; ++level) {
                Bytes scratch;
                const ByteView bytes = fittedLevel(map, shape, level, scratch);
                ASSERT_EQ(bytes.size(), layer.levelBytes(level));
                layer.levels.emplace_back(Bytes(bytes.begin(), bytes.end()));
                const Image<Rgba8> got = decodeLevel(layer, level);
                const Image<Rgba8> own = decodeLevel(map, std::max(level - doublings, 0));
                const int times = got.width / own.width;
                for (int at = 0; at < got.width * got.height; ++at) {
                    ASSERT_EQ(got.pixels[at],
                              own.at(at % got.width / times, at / got.width / times))
                        << seed << ' ' << level << ' ' << at;
                }
            }
        }
    }
}

TEST(SoftwareRelief, HoldsWhatTheCachesReaderFindsInBothMapsWhateverTheirSizes) {
    for (const int normalSide : {32, 8}) {
        const Texture orm = randomBlocks(Bc1, ivec2(32), 1);
        const Texture normal = randomBlocks(Bc5, ivec2(normalSide), 2);
        Bytes scratch;
        for (int level = 0; level < 6; ++level) {
            const int side = 32 >> level;
            const ByteView relief = softwareRelief(orm, normal, side, side, scratch);
            const Image<Rgba8> finishes = decodeLevel(orm, level);
            const Image<Rgba8> tilts =
                decodeLevel(normal, std::max(level - (normalSide == 8 ? 2 : 0), 0));
            ASSERT_EQ(relief.size(), 4 * finishes.pixels.size());
            for (int at = 0; at < side * side; ++at) {
                const auto [occlusion, roughness, metalness, unused] = finishes.pixels[at];
                const int times = side / tilts.width;
                const Rgba8 tilt = tilts.at(at % side / times, at / side / times);
                const ByteView texel = relief.subspan(4UL * at, 4);
                ASSERT_EQ(ivec3(texel[0], texel[1], texel[2]), ivec3(tilt[0], tilt[1], roughness));
                const double metal = metalness / 255.0;
                ASSERT_NEAR(texel[3], 255 * metal + (1 - metal) * 127 * occlusion / 255, 0.51);
            }
        }
    }
}

class Textures : public testing::Test, protected Stage {
  protected:
    void put(const std::string& folder, const Texture& albedo, int normalSide) {
        files[folder + "/albedo.ktx2"] = writeKtx2(albedo, Packing::Tight);
        files[folder + "/normal.ktx2"] = writeKtx2(randomBlocks(Bc5, ivec2(normalSide), 1));
    }

    const Cache& baked() {
        addFloor(matt(vec3(0.5F)));
        open(Quality::Low);
        return cache();
    }
};

TEST_F(Textures, MapsThatWereStoredSmallerOrWithoutAlphaShareTheOthersBank) {
    put("textures/a", randomBlocks(Bc3Srgb, ivec2(64), 1), 64);
    put("textures/b", randomBlocks(Bc1Srgb, ivec2(64), 2), 4);
    put("textures/c", randomBlocks(Bc3Srgb, ivec2(32), 3), 32);
    const std::vector<Material> materials = {
        {.maps = "textures/a"}, {.maps = "textures/b"}, {.maps = "textures/c"}};
    TextureReader reader(baked(), {});
    MaterialMaps maps(reader, 16);
    maps.add(materials);
    maps.sharpen(64);
    EXPECT_EQ(maps.slot(materials[0]).bank, maps.slot(materials[1]).bank);
    EXPECT_NE(maps.slot(materials[0]).bank, maps.slot(materials[2]).bank);
}

TEST_F(Textures, AtLowAMagnifiedOrmMapIsFiltered) {
    files["textures/a/albedo.ktx2"] = flatTexture({255, 255, 255, 0}, {}, 1);
    // Open, and then wholly occluded, for half a metre each.
    files["textures/a/orm.ktx2"] =
        writeKtx2({.width = 2, .height = 1, .levels = {Bytes{255, 255, 0, 255, 0, 255, 0, 255}}});
    sky.sunColour = vec3(0);
    sky.ambient = vec3(1);
    addFloor({.name = "a", .maps = "textures/a", .wetness = 0, .variation = 0});
    frame.view = {.position = {0, 1, 0.5F}, .pitch = radians(-90)};
    open(Quality::Low);
    draw();
    for (const float z : {0.3F, 0.4F, 0.5F, 0.6F, 0.7F}) {
        EXPECT_NEAR(radianceToward({0, 0, z}).g, 1.5F - 2 * z, 0.06F) << z;
    }
}

TEST_F(Textures, AnAlbedoWithoutAlphaTakesNoTint) {
    const Bytes green = {0xE0, 0x07, 0, 0, 0, 0, 0, 0};
    files["textures/a/albedo.ktx2"] = writeKtx2(
        {.format = Bc1Srgb, .width = 4, .height = 4, .levels = {green}, .zeroAlpha = true});
    addFloor(
        {.name = "a", .maps = "textures/a", .tint = {1, 0, 0}, .metalness = 0, .variation = 0});
    frame.view = {.position = {0, 2, 3}};
    open(Quality::Low);
    draw();
    const vec3 seen = radianceToward({0, 0, -5});
    EXPECT_GT(seen.g, 4 * seen.r);
}

TEST_F(Textures, TheGroundsLargestMipWaitsForAFullerPreset) {
    // Only the largest mip has paint, and from this close no other is read.
    files["level/ground_markings.ktx2"] = flatTexture({255, 0, 0, 0}, {}, 2048);
    files["level/ground_mask.ktx2"] =
        writeKtx2({.width = 1,
                   .height = 1,
                   .levels = {Bytes{255, 0, 0, 0}},
                   .tileSize = 1000,
                   .metadata = Value::table({{"origin", vec2(-500)}, {"joint_spacing", 0}})});
    add(level.ground, matt(vec3(0.02F)), NodeRole::Ground);
    frame.view = {.position = {0, 1, 3}};
    Options options = open(Quality::Low).options();
    draw();
    const float bare = radianceToward({0, 0, 0}).g;
    options.preset = Quality::Medium;
    renderer().setOptions(options);
    draw();
    EXPECT_GT(radianceToward({0, 0, 0}).g, 2 * bare);
}

TEST_F(Textures, TheReaderUnpacksOnlyTheMipsThatAreWantedAndKeepsAFaultForItsTaker) {
    std::vector<TextureReader::Key> expected;
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        expected.emplace_back("t/" + std::to_string(seed) + ".ktx2", 16);
        files[expected.back().first] =
            writeKtx2(randomBlocks(Bc5, ivec2(64), seed), Packing::Tight);
    }
    constexpr std::size_t kFirstLevelSizeAt = 88;
    --files["t/3.ktx2"][kFirstLevelSizeAt];
    expected.emplace_back("t/3.ktx2", 64);
    expected.emplace_back("t/absent.ktx2", 64);
    TextureReader reader(baked(), expected);
    EXPECT_CONTAINS(test::errorOf([&] { reader.take("t/3.ktx2", 64); }),
                    "t/3.ktx2: a supercompressed level is damaged");
    for (std::uint32_t seed = 30; seed-- > 0;) {
        const Texture map = reader.take(expected[seed].first, 16);
        EXPECT_TRUE(map.levels[0].empty() && map.levels[1].empty());
        EXPECT_TRUE(
            std::ranges::equal(map.levels[2], randomBlocks(Bc5, ivec2(64), seed).levels[2]));
    }
}

}  // namespace
}  // namespace salt::inline engine::render
