#include <assimp/scene.h>
#include <gtest/gtest.h>

#include <assimp/Importer.hpp>

#include "baker/review/model_view.hpp"
#include "common/cache/manifest.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/image/png.hpp"
#include "tests/support/support.hpp"

namespace salt::test {
namespace {

constexpr const char* kPalette = "maps/a/albedo.ktx2";

Blob redAndGreen() {
    return writeKtx2({.format = TextureFormat::Rgba8Srgb,
                      .width = 2,
                      .height = 1,
                      .levels = {Bytes{255, 0, 0, 255, 0, 255, 0, 255}}});
}

/// An upright square on one joint, which a clip lifts. Its UVs are shifted by half, so it shows
/// the palette's green on the left and, repeated, its red on the right.
Model flag() {
    std::vector<Vertex> vertices;
    for (const vec2 corner : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
        vertices.push_back(
            {vec3(corner, 0), {0, 0, 1}, corner, {255, 255, 255, 255}, {255, 255, 255, 0}});
    }
    const Primitive square{.bounds = {vec3(0), vec3(1, 1, 0)},
                           .vertices = vertices,
                           .indices = std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3},
                           .influences = std::vector<Influence>(4)};
    const ImportedMaterial own{.uvTransform = {.offset = {0.5F, 0}}, .sampler = {.nearest = true}};
    const AnimationChannel lift{.times = std::vector<float>{0, 1},
                                .values = std::vector<float>{0, 0, 0, 0, 1, 0}};
    return {.nodes = {{.name = "pole", .trs = Trs()},
                      {.name = "cloth", .primitives = {square}, .skin = 0}},
            .materials = {{.name = "cloth", .maps = "maps/a", .metalness = 0, .imported = own}},
            .skins = {{"skin", {0}, std::vector{mat4(1)}}},
            .clips = {{"hoist", {lift}}}};
}

TEST(ImportedModel, ASheetShowsItsPaletteCrispAndInItsOwnColours) {
    const auto read = [](const std::string& path) {
        if (path != kPalette) {
            fail("{}: was not baked", path);
        }
        return redAndGreen();
    };
    const Image<Rgba8> picture = review::ModelView(flag(), {.read = read}).draw({64, 64}, 0, 0);
    for (const int x : {6, 30, 33, 57}) {
        const Rgba8 pixel = picture.at(x, 32);
        EXPECT_GT(pixel[x < 32 ? 1 : 0], 180) << x;
        EXPECT_LT(pixel[x < 32 ? 0 : 1], 90) << x;
    }
}

TEST(ImportedModel, AnExportKeepsItsMapItsUvsItsSkinAndItsClip) {
    const Scratch folder;
    AssetEntry asset{.id = "mesh/flag"};
    for (const auto& [path, contents] :
         {std::pair<std::string, Blob>("meshes/flag.glb", writeGlb(flag())),
          {kPalette, redAndGreen()}}) {
        folder.write("out/" + path, asText(contents));
        asset.files.push_back(describeFile(path, contents));
    }
    folder.write("out/manifest.json", writeManifest({.assets = {asset}}));
    const Result exported = run(folder,
                                "saltbake export out mesh/flag -o a.obj\n"
                                "saltbake export out mesh/flag -o a.glb; node '" +
                                    sourcePath("tests/node/validate.mjs") + "' a.glb");
    ASSERT_EQ(exported.status, 0) << exported.out << exported.err;
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(folder / "a.glb", 0);
    ASSERT_NE(scene, nullptr);
    ASSERT_EQ(scene->mNumAnimations, 1U);
    EXPECT_STREQ(scene->mAnimations[0]->mChannels[0]->mNodeName.C_Str(), "pole");
    EXPECT_EQ(scene->mMeshes[0]->mNumBones, 1U);
    EXPECT_EQ(scene->mMeshes[0]->mTextureCoords[0][1].x, 1.5F);
    ASSERT_EQ(scene->mNumTextures, 1U);
    const aiTexture& png = *scene->mTextures[0];
    EXPECT_EQ(decodePng({reinterpret_cast<const std::uint8_t*>(png.pcData), png.mWidth}, "").pixels,
              (std::vector<Rgba8>{{255, 0, 0, 255}, {0, 255, 0, 255}}));
    EXPECT_CONTAINS(readText(folder / "a.glb"), "\"magFilter\":9728");
}

TEST(ImportedModel, VertexColoursSurviveAnExportToPly) {
    const Scratch folder;
    folder.write("a.ply",
                 "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                 "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
                 "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                 "0 0 0 128 128 128\n1 0 0 128 128 128\n0 1 1 128 128 128\n3 0 1 2\n");
    folder.write("a.toml", "format = 1\nmesh.a.model = 'a.ply'\ntexture.plastic.size = 4");
    const Result result =
        run(folder, "saltbake build a.toml; saltbake export out/a mesh/a -o b.ply");
    ASSERT_EQ(result.status, 0) << result.err;
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(folder / "b.ply", 0);
    ASSERT_NE(scene, nullptr);
    EXPECT_NEAR(scene->mMeshes[0]->mColors[0][0].g * 255, 128, 2);
}

}  // namespace
}  // namespace salt::test
