#include <assimp/scene.h>
#include <gtest/gtest.h>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include "baker/export/fbx_repair.hpp"
#include "baker/kit/geometry/solids.hpp"
#include "baker/kit/geometry/subtraction.hpp"
#include "common/math/random.hpp"
#include "tests/baker/kinds/mesh/baking.hpp"

namespace salt {
namespace {

using namespace exporter;
using namespace geometry;

/// A pyramid on a base of 200 by 100, with its tip 300 up Z.
constexpr std::string_view kPyramid =
    "v 0 0 0\nv 200 0 0\nv 200 100 0\nv 0 100 0\nv 100 50 300\n"
    "f 4 3 2 1\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n";

class RecipeMeshes : public test::BakingMeshes {
  protected:
    /// Writes the pyramid as `file`, and returns its bytes.
    std::string exportPyramid(const std::string& format, const std::string& file) const {
        Assimp::Importer importer;
        const aiScene* scene = importer.ReadFile(folder.write("source.obj", kPyramid), 0);
        EXPECT_EQ(Assimp::Exporter().Export(scene, format, folder / file), AI_SUCCESS);
        if (format == "fbx") {
            folder.write(file, asText(withEndRecords(asBytes(test::readText(folder / file)))));
        }
        return test::readText(folder / file);
    }

    const std::vector<std::pair<std::string, std::string>> formats = {
        {"obj", "a.obj"},  {"fbx", "a.fbx"},     {"gltf2", "a.gltf"},
        {"glb2", "a.glb"}, {"collada", "a.dae"}, {"ply", "a.ply"},
        {"plyb", "b.ply"}, {"stl", "a.stl"},     {"stlb", "b.STL"}};
};

TEST_F(RecipeMeshes, EveryFormatIsScaledStoodUpAndGivenColliders) {
    for (const auto& [format, file] : formats) {
        SCOPED_TRACE(format);
        exportPyramid(format, file);
        const Model model = baked("model = '" + file +
                                  "'\nscale = 0.01\nup = 'z'\norigin = 'base'\nmaterial = 'plain'");
        const Mesh mesh = test::trianglesOf(model);
        EXPECT_LT(glm::distance(mesh.bounds().min, vec3(-1, 0, -0.5F)), 1e-4F);
        EXPECT_LT(glm::distance(mesh.bounds().max, vec3(1, 3, 0.5F)), 1e-4F);
        EXPECT_NEAR(mesh.volume(), 2, 1e-3F);
        EXPECT_EQ(test::healthOf(mesh).stretched, 0);
        EXPECT_TRUE(test::isCovered(model.colliders, {0, 1, 0}, 1e-3F));
        EXPECT_FALSE(test::isCovered(model.colliders, {0.9F, 2.8F, 0}));
    }
}

TEST_F(RecipeMeshes, AColladaFileStandsByItsOwnUpAxis) {
    std::string text = exportPyramid("collada", "a.dae");
    folder.write("a.dae", text.replace(text.find("Y_UP"), 4, "Z_UP"));
    EXPECT_NEAR(boundsOf(baked("model = 'a.dae'\nmaterial = 'plain'")).size().y, 300, 0.01F);
    EXPECT_NEAR(boundsOf(baked("model = 'a.dae'\nmaterial = 'plain'\nup = 'y'")).size().y, 100,
                0.01F);
}

TEST_F(RecipeMeshes, AnFbxFileStandsByItsOwnUpAxis) {
    std::string bytes = exportPyramid("fbx", "a.fbx");
    const std::size_t axis = bytes.find(std::string("I\1\0\0\0", 5), bytes.find("UpAxis")) + 1;
    bytes[axis] = 2;
    folder.write("a.fbx", bytes);
    EXPECT_NEAR(boundsOf(baked("model = 'a.fbx'\nmaterial = 'plain'")).max.y, 3, 1e-4F);
}

TEST_F(RecipeMeshes, ScaleTakesThePlaceOfAColladaFilesUnit) {
    std::string text = exportPyramid("collada", "a.dae");
    folder.write("a.dae", text.replace(text.find("meter=\"1\""), 9, "meter=\"0.01\""));
    const std::string table = "model = 'a.dae'\nmaterial = 'plain'\n";
    EXPECT_NEAR(boundsOf(baked(table)).max.z, 3, 1e-4F);
    EXPECT_NEAR(boundsOf(baked(table + "scale = 0.1")).max.z, 30, 1e-4F);
}

TEST_F(RecipeMeshes, ADenseModelGetsLevelsOfDetail) {
    constexpr int kSide = 40;
    std::string obj;
    for (int index = 0; index < kSide * kSide; ++index) {
        const int row = index / kSide;
        obj += "v " + std::to_string(index % kSide) + " " + std::to_string(row * row / 80.0) + " " +
               std::to_string(row) + "\n";
        if (row > 0 && index % kSide > 0) {
            obj += "f -1 -41 -42 -2\n";
        }
    }
    folder.write("ramp.obj", obj);
    const Model model = baked("model = 'ramp.obj'\nscale = 0.1\nmaterial = 'plain'");
    EXPECT_EQ(test::trianglesOf(model).triangleCount(), 39U * 39 * 2);
    EXPECT_LT(test::trianglesOf(model, 0.08F).triangleCount(), 400U);
    EXPECT_GT(test::trianglesOf(model, 0.08F).triangleCount(), 0U);
}

TEST_F(RecipeMeshes, AnEditedMaterialLibraryRebuildsTheModel) {
    const std::string table = "model = 'art/a.obj'";
    folder.write("art/a.obj", "mtllib a b.mtl\nusemtl Hull\n" + std::string(kPyramid));
    EXPECT_CONTAINS(bake(table).err, "a b.mtl");
    const auto paintWith = [&](const std::string& colour) {
        folder.write("art/a b.mtl", "newmtl Hull\nKd " + colour + "\n");
        return baked(table).nodes[0].primitives[0].vertices[0].paint;
    };
    EXPECT_EQ(paintWith("1 0 0"), (Rgba8{255, 0, 0, 0}));
    EXPECT_EQ(paintWith("0 0 1"), (Rgba8{0, 0, 255, 0}));
    EXPECT_EQ(baked(table + "\nmaterials.Hull = 'plain'").materials[0].name, "plain");
    EXPECT_CONTAINS(refusal(table + "\nmaterials.Hul = 'plain'"), "did you mean 'Hull'");
}

TEST_F(RecipeMeshes, BadModelsAreRefusedAtTheirLine) {
    const auto refusalOf = [&](const std::string& file, std::string_view contents) {
        folder.write(file, contents);
        std::string message = refusal("model = '" + file + "'");
        EXPECT_CONTAINS(message, file);
        return message;
    };
    EXPECT_CONTAINS(refusal("model = 'none.obj'"), "pack.toml:4:");
    EXPECT_CONTAINS(refusalOf("a.blend", "x"), "is not a model");
    EXPECT_CONTAINS(refusalOf("line.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n"), "no triangles");
    EXPECT_CONTAINS(refusalOf("huge.obj", "v 0 0 0\nv 5000 0 0\nv 0 1 0\nf 1 2 3\n"),
                    "set 'scale'");
    EXPECT_CONTAINS(refusalOf("nan.obj", "v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n"), "not finite");
    EXPECT_CONTAINS(refusalOf("index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"), "pack.toml:4:");
    EXPECT_CONTAINS(
        refusalOf(
            "vast.ply",
            "ply\nformat ascii 1.0\nelement vertex 2000000000\nproperty float x\nend_header\n1\n"),
        "promises");
    EXPECT_CONTAINS(refusalOf("out.gltf", R"({"buffers": [{"uri": "%2e%2e/a.bin"}]})"),
                    "outside its folder");
}

TEST_F(RecipeMeshes, ATruncatedModelNeverCrashesTheBaker) {
    for (const auto& [format, file] : formats) {
        const std::string whole = exportPyramid(format, file);
        for (const std::size_t percent : {0, 40, 75, 97}) {
            folder.write(file, whole.substr(0, whole.size() * percent / 100));
            const int status = bake("model = '" + file + "'\nmaterial = 'plain'").status;
            EXPECT_TRUE(status == 2 || (status == 0 && percent > 0))
                << file << " at " << percent << "%: " << status;
        }
    }
}

TEST_F(RecipeMeshes, PartsAreRepeatedMirroredAndSolid) {
    const Model model = master(
        "part.leg = { shape = 'box', size = [0.1, 1, 0.1], bevel = 0, at = [1, 0.5, 0], count = 3, "
        "step = [0, 0, 2], mirror = 'x', material = 'plain', surface = 'wood' }");
    const Mesh mesh = test::trianglesOf(model);
    EXPECT_NEAR(mesh.volume(), 0.06F, 1e-4F);
    EXPECT_LT(glm::distance(mesh.bounds().size(), vec3(2.1F, 1, 4.1F)), 1e-4F);
    ASSERT_EQ(model.colliders.size(), 6U);
    EXPECT_EQ(model.colliders[0].surface, SurfaceType::Wood);
    EXPECT_TRUE(test::isCovered(model.colliders, {-1, 0.5F, 4}));
}

TEST_F(RecipeMeshes, EveryShapeFacesOutward) {
    const std::string triangle = "outline = [[0, 0], [0, 1], [1, 0]]";
    for (const std::string& shape : std::vector<std::string>{
             "'box', dents = 5", "'rounded_box'", "'cylinder'", "'cone'", "'sphere'", "'torus'",
             "'sandbag'", "'lathe', profile = [[0, 1], [1, 0], [0, 0]]",
             "'tube', path = [[0, 0, 0], [1, 1, 0], [2, 0, 0]]",
             "'extrusion', holes = [[[0.1, 0.1], [0.3, 0.1], [0.1, 0.3]]], " + triangle,
             "'loft', stations = [{}, { at = [0, 0, -1] }], " + triangle}) {
        const Mesh mesh =
            test::trianglesOf(baked("part.a = { material = 'plain', shape = " + shape + " }"));
        EXPECT_GT(mesh.volume(), 0) << shape;
        EXPECT_TRUE(test::isClosed(mesh)) << shape;
    }
}

TEST_F(RecipeMeshes, BadPartsAreRefusedAtTheirLine) {
    const auto refusalOf = [&](const std::string& keys) {
        std::string message = refusal("part.a = { " + keys + " }");
        EXPECT_CONTAINS(message, "pack.toml:4:");
        return message;
    };
    EXPECT_CONTAINS(refusalOf("shape = 'bax'"), "'box'");
    EXPECT_CONTAINS(refusalOf("shape = 'box', count = 2.5"), "a whole number, not 2.5");
    EXPECT_CONTAINS(refusalOf("shape = 'box', material = 'plian'"), "plain");
    EXPECT_CONTAINS(refusalOf("shape = 'extrusion', outline = [[0, 0], [1, 1], [1, 0], [0, 2]]"),
                    "crosses");
    EXPECT_CONTAINS(refusalOf("shape = 'tube', path = [[0, 0, 0]]"), "at least 2");
    EXPECT_CONTAINS(refusalOf("shape = 'sphere', segments = 96, count = 1000"), "limits");
    EXPECT_CONTAINS(refusal("prop = 'cone'\nmodel = 'a.obj'"), "exactly one");
}

class RecipeParts : public test::BakingMeshes {};

TEST_F(RecipeParts, HaveTheVolumesThatAnalysisGives) {
    const std::pair<const char*, float> cases[] = {
        {"shape = 'arc', radius = 2, width = 1, depth = 0.5, to = 90, segments = 96", 3 * kPi / 8},
        {"shape = 'arc', radius = 2, width = 1, depth = 0.5, to = 360, segments = 4", 3},
        {"shape = 'beam', from = [0, 0, 0], to = [3, 4, 0], section = [0.2, 0.5], bevel = 0", 0.5F},
        {"shape = 'box', bevel = 0, scale = [2, 3, 0.5]", 3},
        {"shape = 'faces', corners = [[0, 0, 0], [3, 0, 0], [0, 2, 0], [0, 0, 1]], "
         "faces = [[1, 3, 2], [1, 2, 4], [1, 4, 3], [2, 3, 4]]",
         1},
    };
    for (const auto& [keys, volume] : cases) {
        const Model model = master(fmt::format("part.a = {{{}, material = 'plain'}}", keys));
        EXPECT_NEAR(test::trianglesOf(model).volume(), volume, 0.001) << keys;
    }
}

TEST_F(RecipeParts, CutHolesInEachOther) {
    const std::string wall =
        "part.wall = {shape = 'box', size = [8, 3, 0.5], bevel = 0, at = [0, 1.5, 0], material = "
        "'plain'}\n";
    const Model model = baked(wall +
                              "part.door = {shape = 'box', size = [2, 2, 1], bevel = 0, at = [2, "
                              "1, 0], mirror = 'x', cuts = ['wall']}");
    EXPECT_NEAR(test::trianglesOf(model).volume(), 12 - 2 * 2, 0.001);
    EXPECT_TRUE(test::isClosed(test::trianglesOf(model)));
    EXPECT_FALSE(test::isCovered(model.colliders, {2, 1, 0}));
    EXPECT_TRUE(test::isCovered(model.colliders, {0, 1, 0}));
    EXPECT_CONTAINS(refusal(wall + "part.door = {shape = 'box', cuts = ['wal']}"),
                    "pack.toml:5: the mesh has no part 'wal'");
}

TEST(Subtraction, LeavesAClosedMeshAndLosesWhatBothHold) {
    Random random(4);
    for (int trial = 0; trial < 60; ++trial) {
        // On a coarse grid, so that faces often lie in one plane.
        const vec3 size = glm::round(random.inBox(vec3(1), vec3(4))) / 2.0F;
        const vec3 offset = glm::round(random.inBox(vec3(-3), vec3(3))) / 4.0F;
        const vec3 both = glm::max(glm::min(vec3(0.5F), offset + size / 2.0F) -
                                       glm::max(vec3(-0.5F), offset - size / 2.0F),
                                   0.0F);
        const mat4 turn = trial % 2 == 0 ? mat4(1) : rotation(random.direction(), 1);
        const Mesh left = subtracted(transformed(box(vec3(1)), turn),
                                     transformed(moved(box(size), offset), turn));
        ASSERT_NEAR(left.volume(), 1 - both.x * both.y * both.z, 1e-4) << trial;
        ASSERT_TRUE(test::isClosed(left)) << trial;

        const Mesh ball = moved(sphere(0.6F), random.inBox(vec3(-0.6F), vec3(0.6F)));
        const Mesh drum = transformed(cylinder(0.5F, 1), turn);
        ASSERT_NEAR(drum.volume() - subtracted(drum, ball).volume(),
                    ball.volume() - subtracted(ball, drum).volume(), 1e-3)
            << trial;
    }
}

TEST_F(RecipeParts, MayBeOtherMeshes) {
    const std::string leg =
        "\n[mesh.leg.part.a]\nshape = 'box'\nbevel = 0\nat = [0, 0.5, 0]\nmaterial = 'plain'";
    const Model model = baked(
        "part.legs = {shape = 'mesh', mesh = 'leg', at = [2, 0, 0], scale = [1, 3, 1], count = 2, "
        "step = [2, 0, 0]}" +
        leg);
    EXPECT_NEAR(test::trianglesOf(model).volume(), 6, 0.01);
    EXPECT_TRUE(test::isCovered(model.colliders, {4, 2.9F, 0}));
    EXPECT_FALSE(test::isCovered(model.colliders, {3, 1, 0}));
    EXPECT_CONTAINS(refusal("part.a = {shape = 'mesh', mesh = 'thing'}"),
                    "mesh/thing is made from itself");
}

TEST_F(RecipeParts, TurnTheirTextureAndMoveWithTheirNode) {
    const std::string sheet = "part.a = {shape = 'sheet', at = [1, 3, 0], material = 'plain', ";
    const Model model = baked("node.wheel = {at = [0, 3, 0], motion = 'spin'}\n" + sheet +
                              "node = 'wheel', uv_turn = 90}");
    const Node& wheel = test::nodeNamed(model, "wheel");
    EXPECT_EQ(vec3(wheel.transform[3]), vec3(0, 3, 0));
    EXPECT_EQ(wheel.extras["motion"].text(), "spin");
    EXPECT_EQ(boundsOf(model).centre(), vec3(1, 3, 0));
    const Buffer<Vertex>& corners = wheel.primitives.at(0).vertices;
    for (const Vertex& corner : corners) {
        EXPECT_NEAR(corner.uv.y - corners[0].uv.y, corner.position.x - corners[0].position.x, 0.01);
    }
    EXPECT_CONTAINS(refusal(sheet + "node = 'weel'}"), "pack.toml:4: the mesh has no node 'weel'");
}

}  // namespace
}  // namespace salt
