#include <algorithm>

#include "baker/kinds/sprite/solid.hpp"
#include "common/cache/cache.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/sprites/scene.hpp"
#include "common/math/random.hpp"
#include "tests/support/sprite_pictures.hpp"

namespace salt::test {
namespace {

using namespace geometry;
using namespace kinds::sprite;
using namespace sprites;

float voxelCount(const Sprite& sprite) {
    return static_cast<float>(std::ranges::count(sprite.slices, 255));
}

ReadFile readerOf(const Cache& cache) {
    return [&cache](const std::string& path) { return cache.read(path); };
}

TEST(Solid, ATriangleRevolvesIntoACone) {
    const Sprite cone = makeSolid(triangle(), Solid::Revolve, 1);
    EXPECT_EQ(cone.size(), ivec3(16));
    EXPECT_EQ(cone.top(), 16);
    for (int index = 0; index < 16 * 16 * 16; ++index) {
        const ivec3 voxel(index % 16, index / 256, index / 16 % 16);
        const double outside = std::hypot(voxel.x - 7.5, voxel.z - 7.5) - (8 - voxel.y / 2.0);
        if (std::abs(outside) > 0.5) {
            ASSERT_EQ(cone.isSolid(voxel), outside < 0) << index;
        }
    }
    // The cone bulges toward the viewer, so its middle shows a higher point than its edge.
    EXPECT_EQ(cone.relief.at(0, 15).height, 2) << "the outermost column is two pixels tall";
    EXPECT_NEAR(cone.relief.at(8, 15).height, 16.0 / 3, 1);
}

TEST(Solid, ExtrudingKeepsGapsAndABlockShowsItsTop) {
    const Sprite fence = makeSolid(gappedFence(), Solid::Extrude, 3);
    EXPECT_EQ(voxelCount(fence), 36 * 20 * 3);
    EXPECT_FALSE(fence.isSolid({20, 5, 1}));
    EXPECT_EQ(meshFaces(fence, Solid::Extrude).triangleCount(), 2 * 12U);

    const Sprite chest = makeSolid(filled({10, 12}), Solid::Block, 5);
    EXPECT_EQ(chest.top(), 8);
    EXPECT_EQ(chest.relief.at(3, 0).height, 8);
    EXPECT_EQ(chest.relief.at(3, 4).height, 8);
    EXPECT_EQ(chest.relief.at(3, 11).height, 1);
}

TEST(Solid, ARoundBaseIsNotCountedAsHeight) {
    const Sprite drum = makeSolid(filled({12, 20}), Solid::Revolve, 1, 5);
    EXPECT_EQ(drum.top(), 15);
    EXPECT_EQ(drum.relief.at(6, 19).height, 1);
    EXPECT_EQ(meshRound(drum).bounds().size().y, 15);
}

TEST(Meshers, MergedFacesEncloseExactlyTheVoxelsOfAnyPicture) {
    Random random(3);
    for (int trial = 0; trial < 45; ++trial) {
        ivec2 size;
        size.x = 1 + random.below(20);
        size.y = 3 + random.below(18);
        const auto solid = static_cast<Solid>(trial % 3);
        const auto speckled = [&](int x, int) { return x == size.x / 2 || random.chance(0.7F); };
        const Sprite sprite = makeSolid(pictureOf(size, speckled), solid, 1 + trial % 4 % 3);
        const Mesh mesh = meshFaces(sprite, solid);
        EXPECT_NEAR(mesh.volume(), voxelCount(sprite), 0.05) << trial;
        for (const MeshVertex& vertex : mesh.vertices) {
            ASSERT_EQ(glm::clamp(vertex.uv, 0.0F, 1.0F), vertex.uv) << trial;
        }
    }
}

TEST(Meshers, AnyOutlineOf16By16IsRoundIn300Triangles) {
    Random random(4);
    for (int trial = 0; trial < 40; ++trial) {
        std::array<int, 16> radii{};
        std::ranges::generate(radii, [&] { return 1 + random.below(8); });
        const auto jagged = [&](int x, int up) { return std::abs(x - 7.5) < radii[up]; };
        const Sprite sprite = makeSolid(pictureOf({16, 16}, jagged), Solid::Revolve, 1);
        const Mesh mesh = meshRound(sprite);
        EXPECT_LE(mesh.triangleCount(), 300U);
        EXPECT_NEAR(mesh.volume() / voxelCount(sprite), 0.9, 0.3) << trial;
    }
    const Mesh cone = meshRound(makeSolid(triangle(), Solid::Revolve, 1));
    // The triangle's rows come in pairs, of radius 8 down to 1.
    const float discs = 2 * kPi * (64 + 49 + 36 + 25 + 16 + 9 + 4 + 1);
    EXPECT_NEAR(cone.volume() / discs, 1, 0.06);
}

/// A PNG of 2 x 1 pixels from its chunks, in which only the second pixel is opaque.
void writeSmallPng(const Scratch& folder, const std::string& name, const std::string& chunks) {
    folder.write("png.py", R"(import struct, sys, zlib
def chunk(kind, data):
    return struct.pack('>I', len(data)) + kind + data + struct.pack('>I', zlib.crc32(kind + data))
def png(kind, row, extra=b''):
    head = chunk(b'IHDR', struct.pack('>2I5B', 2, 1, 8, kind, 0, 0, 0))
    pixels = chunk(b'IDAT', zlib.compress(bytes([0] + row)))
    return b'\x89PNG\r\n\x1a\n' + head + extra + pixels + chunk(b'IEND', b'')
sys.stdout.buffer.write(png()" +
                               chunks + "))\n");
    ASSERT_EQ(run(folder, "python3 png.py > " + name).status, 0);
}

TEST(SpriteRecipe, ReadsIndexedAndGreyFilesAndFramesOfASheet) {
    const Scratch folder;
    writeSmallPng(folder, "indexed.png",
                  "3, [0, 1], chunk(b'PLTE', bytes([9, 9, 9, 1, 2, 3])) + chunk(b'tRNS', b'\\0')");
    writeSmallPng(folder, "grey.png", "4, [50, 0, 90, 255]");
    writeFile(folder / "sheet.png", encodePng(filled({200, 30})));
    const Result baked = bake(folder, R"([sprite]
indexed = { image = "indexed.png", glow = ["#010203"] }
grey = { image = "grey.png" }
cut = { image = "sheet.png", frame = [8, 4, 6, 5], solid = "extrude", thickness = 3 })");
    ASSERT_EQ(baked.status, 0) << baked.err;
    const Cache cache(folder / "cache");
    const Sprite indexed = readSprite(readerOf(cache), "indexed");
    EXPECT_EQ(indexed.picture.pixels, (std::vector<Rgba8>{{}, opaque(0x010203)}));
    EXPECT_EQ(indexed.relief.at(1, 0).glow, 255);
    const Sprite grey = readSprite(readerOf(cache), "grey");
    EXPECT_EQ(grey.picture.pixels, (std::vector<Rgba8>{{}, opaque(0x5A5A5A)}));
    EXPECT_EQ(grey.relief.at(1, 0).glow, 0);
    const Sprite cut = readSprite(readerOf(cache), "cut");
    EXPECT_EQ(cut.size(), ivec3(6, 5, 3));
    EXPECT_EQ(cut.picture.at(1, 2), filled({200, 30}).at(9, 6));
}

TEST(SpriteRecipe, MistakesNameTheirLine) {
    const Scratch folder;
    writeFile(folder / "wide.png", encodePng(filled({129, 4})));
    writeFile(folder / "empty.png", encodePng(Image<Rgba8>(8, 8)));
    folder.write("text.png", "words");
    const std::string scene = "sprite.a.generator = 'wall'\nscene.s.";
    for (const auto& [recipe, cause] : std::vector<std::pair<std::string, std::string>>{
             {"\nsprite.a.image = 'wide.png'", "129 x 4 pixels, over the limit of 128"},
             {"\nsprite.a.image = 'empty.png'", "the sprite is empty"},
             {"\nsprite.a.image = 'text.png'", "not a readable PNG"},
             {"\nsprite.a = { image = 'wide.png', frame = [0, 2, 4, 4] }", "pixels inside"},
             {"\nsprite.a.generator = 'fur'", "did you mean 'fir'"},
             {"\nsprite.a = { generator = 'wall', mesher = 'round' }", "needs solid"},
             {"\nsprite.a = { generator = 'wall', thickness = 99 }", "nothing is left solid"},
             {scene + "place.p = { sprite = 'b', at = [9, 9] }", "there is no sprite 'b'"},
             {scene + "place.p = { sprite = 'a', at = [9, 9], count = 5 }", "would overlap"},
             {scene + "light.l.at = [900, 9]", "outside the scene"},
             {scene + "light.l.radius = 9", "give it a place"},
             {scene + "text.won = '5 €'", "a message is up to"},
         }) {
        const Result result = bake(folder, recipe);
        EXPECT_EQ(result.status, 2) << recipe;
        EXPECT_CONTAINS(result.err, "recipe.toml:3: ");
        EXPECT_CONTAINS(result.err, cause);
    }
}

TEST(SpriteRecipe, TheVolumeOf640By640By32IsUnder2MbAndHoldsThePieces) {
    const Scratch folder;
    const Result baked = bake(folder, R"(
sprite.fir = { generator = "fir", width = 20, height = 32 }
sprite.small.generator = "fir"
[scene.wood]
size = [640, 640]
place.firs = { sprite = ["fir", "small"], at = [-8, -8], area = [90, 90], count = 20, mirror = 0.5 })");
    ASSERT_EQ(baked.status, 0) << baked.err;
    const Cache cache(folder / "cache");
    EXPECT_LT(cache.read("scenes/wood/volume.ktx2").size(), 2'000'000U);
    const Model fir = readGlb(cache.read("sprites/small/mesh.glb"), "fir");
    EXPECT_LE(fir.nodes[0].primitives[0].indices.size(), 300U * 3);

    const Scene scene = readScene(readerOf(cache), "wood");
    ASSERT_EQ(scene.pieces.size(), 20U);
    Random random(5);
    for (int trial = 0; trial < 20'000; ++trial) {
        const ivec3 voxel(random.inBox(vec3(0), {100, 34, 100}));
        const bool held = std::ranges::any_of(scene.pieces, [&](const Piece& piece) {
            return piece.holds(scene.sprites[piece.sprite], voxel);
        });
        ASSERT_EQ(scene.volume.isSolid(voxel), held);
    }
}

TEST(SpriteRecipe, AMeshStandsInAFirstPersonLevel) {
    const Scratch folder;
    folder.write("recipe.toml", R"(format = 1
sprite.fir.generator = "fir"
mesh.tree = { sprite = "fir", height = 3 }
material.floor.colour = "#808080"
[level]
slab.material = "floor"
place.tree = { mesh = "tree", at = [0, 0, -4] })");
    const Result baked =
        run(folder, "saltbake build recipe.toml -o cache --only level --quality low");
    ASSERT_EQ(baked.status, 0) << baked.err;
    const Cache cache(folder / "cache");
    const Model level = readGlb(cache.read(kLevelModelPath), "level");
    EXPECT_EQ(std::ranges::count(level.materials, "sprites/fir", &Material::maps), 1);
    EXPECT_TRUE(cache.has("sprites/fir/albedo.ktx2"));
    const Bounds tree = boundsOf(readGlb(cache.read("meshes/tree.glb"), "tree"));
    EXPECT_NEAR(tree.min.y, 0, 1e-4);
    EXPECT_NEAR(tree.max.y, 3, 1e-4);
}

}  // namespace
}  // namespace salt::test
