#include "baker/kinds/texture/mesh_maps.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "baker/kinds/texture/shell.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/math/random.hpp"
#include "tests/baker/kinds/shaders.hpp"

namespace salt::test {
namespace {

constexpr int kSize = 64;

/// A grid of `steps` squares a side. `at` gives the position and normal for (0, 0) to (1, 1), which
/// lies in the UVs from `corner` over `extent`.
template <typename At>
void addSheet(Model& model, int steps, vec2 corner, vec2 extent, const At& at) {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int y = 0; y <= steps; ++y) {
        for (int x = 0; x <= steps; ++x) {
            const vec2 place = vec2(x, y) / static_cast<float>(steps);
            const auto [position, normal] = at(place);
            vertices.push_back({position, normal, corner + place * extent});
            for (const int offset : {0, steps + 1, 1, 1, steps + 1, steps + 2}) {
                if (x < steps && y < steps) {
                    indices.push_back(y * (steps + 1) + x + offset);
                }
            }
        }
    }
    model.materials.resize(1);
    model.nodes.emplace_back().primitives.push_back(
        {.vertices = std::move(vertices), .indices = std::move(indices)});
}

void addQuad(Model& model, vec2 corner, vec2 extent, vec3 origin, vec3 right, vec3 down) {
    addSheet(model, 1, corner, extent, [&](vec2 at) {
        return std::pair(origin + at.x * right + at.y * down,
                         glm::normalize(glm::cross(down, right)));
    });
}

Model sphere(float radius, int steps) {
    Model model;
    addSheet(model, steps, vec2(0), vec2(1), [&](vec2 at) {
        const float ring = at.y == 1 ? 0 : std::sin(kPi * at.y);
        const float turn = kTau * glm::fract(at.x);
        const vec3 normal(ring * std::sin(turn), std::cos(kPi * at.y), ring * std::cos(turn));
        return std::pair(radius * normal, normal);
    });
    return model;
}

/// The left half of the UVs is a floor 1 m wide and 40 long. Along its edge at x = 1 stands a wall
/// 1 m high, or hangs one if `rise` is -1.
Model fold(float rise) {
    Model model;
    addQuad(model, {0, 0}, {0.5F, 1}, {0, 0, -20}, {1, 0, 0}, {0, 0, 40});
    addQuad(model, {0.75F, 0}, {0.25F, 1}, {1, 0, -20}, {0, rise, 0}, {0, 0, 40});
    return model;
}

Value keys(Value given) {
    given.set("on", "a");
    Value params = resolve(meshMapsSchema(), given);
    params.set("size", kSize);
    return params;
}

TEST(TriangleTree, FindsWhatEachTriangleAloneWould) {
    Random random(2);
    std::vector<geometry::TriangleTree::Corners> triangles(200);
    std::vector<geometry::TriangleTree> singles;
    for (auto& corners : triangles) {
        const vec3 centre = random.inBox(vec3(-1), vec3(1));
        for (vec3& corner : corners) {
            corner = centre + 0.3F * random.direction();
        }
        singles.emplace_back(std::vector{corners});
    }
    const geometry::TriangleTree tree(triangles);
    int hits = 0;
    for (int ray = 0; ray < 300; ++ray) {
        const vec3 from = random.inBox(vec3(-1), vec3(1));
        const vec3 way = ray % 10 == 0 ? vec3(0, -1, 0) : random.direction();
        float nearest = 1;
        for (const geometry::TriangleTree& single : singles) {
            const auto hit = single.trace(from, way, nearest);
            nearest = hit ? hit->distance : nearest;
        }
        const auto hit = tree.trace(from, way, 1);
        ASSERT_EQ(hit ? hit->distance : 1, nearest);
        ASSERT_EQ(tree.blocks(from, way, 1), nearest < 1);
        if (hit) {
            const auto& [a, b, c] = triangles[hit->triangle];
            const vec3 point = a * hit->weights.x + b * hit->weights.y + c * hit->weights.z;
            ASSERT_LT(glm::distance(point, from + way * nearest), 1e-4F);
            ++hits;
        }
    }
    EXPECT_GT(hits, 50);
}

TEST(MeshMaps, OfASphereAreKnown) {
    const MeshMaps maps = bakeMeshMaps(
        sphere(2, 48), nullptr, keys(Value::table({{"mesh_reach", 5}, {"mesh_edge", 0.5}})), 1);
    EXPECT_TRUE(maps.warnings.empty());
    for (int y = 8; y < kSize - 8; ++y) {
        for (int x = 2; x < kSize - 2; ++x) {
            const vec4 place = maps.place.at(x, y);
            ASSERT_NEAR(place.y, 2 * std::cos(kPi * (y + 0.5) / kSize), 0.01);
            ASSERT_LT(glm::distance(vec3(place) / 2.0F, vec3(maps.bearing.at(x, y))), 0.01F);
            ASSERT_EQ(place.w, 1);
            ASSERT_NEAR(maps.bearing.at(x, y).w, 0.5 / 2, 0.005);
            // The mean chord of a sphere is two thirds of its diameter.
            ASSERT_NEAR(maps.detail.at(x, y).w * 5, 4 * 2 / 3.0, 0.1) << x << ' ' << y;
        }
    }
}

TEST(MeshMaps, AWallShadesAFloorAndAnEdgeCurvesEitherWay) {
    const Value params = keys(Value::table({{"mesh_reach", 100}, {"mesh_edge", 0.25}}));
    const MeshMaps hollow = bakeMeshMaps(fold(1), nullptr, params, 1);
    const MeshMaps ridge = bakeMeshMaps(fold(-1), nullptr, params, 1);
    for (int x = 2; x < kSize / 2 - 2; ++x) {
        const double away = 1 - (x + 0.5) / (kSize / 2.0);
        // The view factor from a strip to a long wall.
        EXPECT_NEAR(hollow.place.at(x, 32).w, 0.5 + 0.5 * away / std::hypot(away, 1), 0.02) << x;
        EXPECT_EQ(ridge.place.at(x, 32).w, 1);
        const double curve = 0.8 * std::pow(std::max(1 - away * away / 0.0625, 0.0), 2.5);
        EXPECT_NEAR(ridge.bearing.at(x, 32).w, curve, 0.002);
        EXPECT_NEAR(hollow.bearing.at(x, 32).w, -curve, 0.002);
    }
    EXPECT_NE(hollow.place.pixels, bakeMeshMaps(fold(1), nullptr, params, 2).place.pixels);
    // Between the islands, each side repeats its own edge.
    EXPECT_EQ(hollow.bearing.at(38, 9), hollow.bearing.at(32, 9));
    EXPECT_EQ(vec3(hollow.bearing.at(38, 9)), vec3(0, 1, 0));
    EXPECT_EQ(vec3(hollow.bearing.at(42, 9)), vec3(-1, 0, 0));
}

TEST(MeshMaps, ADetailedMeshGivesItsNormalsEvenToMirroredUvs) {
    Model bumpy;
    addSheet(bumpy, 64, vec2(0), vec2(0), [](vec2 at) {
        const vec2 wave = kTau * at;
        return std::pair(
            vec3(at.x, -at.y, 0.02F * (std::sin(wave.x) + std::sin(wave.y))),
            glm::normalize(vec3(vec2(-std::cos(wave.x), std::cos(wave.y)) * 0.02F * kTau, 1)));
    });
    for (const float way : {1.0F, -1.0F}) {
        Model flat;
        addQuad(flat, {(1 - way) / 2, 0}, {way, 1}, vec3(0), {1, 0, 0}, {0, -1, 0});
        const MeshMaps maps =
            bakeMeshMaps(flat, &bumpy, keys(Value::table({{"mesh_cage", 0.05}})), 1);
        EXPECT_TRUE(maps.warnings.empty());
        // The same bumps as heights give the same normals, and the two add up.
        Image<float> heights(kSize, kSize);
        std::ranges::transform(maps.place.pixels, heights.pixels.begin(),
                               [](vec4 place) { return place.z; });
        const Image<vec4> doubled = normalsOnMesh(maps, heights);
        for (int at = 1; at < kSize - 1; ++at) {
            const float slope =
                0.02F * kTau * std::cos(kTau * (static_cast<float>(at) + 0.5F) / kSize);
            const vec3 normal = maps.detail.at(at, at);
            ASSERT_LT(glm::distance(normal, glm::normalize(vec3(-slope * way, slope, 1))), 0.002F);
            ASSERT_LT(glm::distance(vec3(doubled.at(at, at)),
                                    glm::normalize(vec3(-slope * way, slope, 0.5F))),
                      0.005F);
        }
        EXPECT_CONTAINS(
            bakeMeshMaps(flat, &bumpy, keys(Value::table({{"mesh_cage", 0.01}})), 1).warnings.at(0),
            "mesh_cage");
    }
}

TEST(MeshMaps, UvsThatCannotHoldThemAreNamed) {
    const auto bake = [](vec2 extent, int copies) {
        Model model;
        for (int copy = 0; copy < copies; ++copy) {
            addQuad(model, vec2(0), extent, vec3(0, 0, copy), {1, 0, 0}, {0, -1, 0});
        }
        return bakeMeshMaps(model, nullptr, keys(Value::table()), 1);
    };
    EXPECT_CONTAINS(errorOf([&] { bake(vec2(0), 1); }),
                    "mesh/a is not unwrapped: its UVs cover no");
    EXPECT_CONTAINS(errorOf([&] { bake(vec2(3), 1); }), "its UVs repeat");
    EXPECT_CONTAINS(bake(vec2(1), 2).warnings.at(0), "100% of the texels");
}

TEST(MeshMaps, ReachAShader) {
    const SurfaceShader shader(
        ShaderFiles::embedded(),
        {"mine.glsl",
         "#include <mesh.glsl>\n" + surfWith("MeshPoint p = meshAt(uv); s.occlusion = "
                                             "p.position.x; s.roughness = edgeWear(p, 0.8, 0.1, 1);"
                                             "s.metalness = hollowDirt(p, 0.8, 0.1, 1);")});
    const Value params = resolve(shader.schema(Quality::Low),
                                 Value::table({{"size", kSize}, {"compression", "none"}}));
    for (const float rise : {1.0F, -1.0F}) {
        const MeshMaps mesh =
            bakeMeshMaps(fold(rise), nullptr, keys(Value::table({{"mesh_edge", 0.25}})), 1);
        const SurfaceMaps maps =
            shader.bake(params, 1, gl::Device::Software, imagesOf(mesh), &mesh);
        EXPECT_EQ(maps.orm.tileSize, 1);
        EXPECT_TRUE(maps.warnings.empty());
        const Image<Rgba8> orm = decodeLevel(maps.orm);
        vec3 atEdge(0);
        vec3 farOff(0);
        for (int y = 0; y < kSize; ++y) {
            atEdge +=
                vec3(orm.at(31, y)[0], orm.at(31, y)[1], orm.at(31, y)[2]) / 255.0F / float{kSize};
            farOff +=
                vec3(orm.at(0, y)[0], orm.at(0, y)[1], orm.at(0, y)[2]) / 255.0F / float{kSize};
        }
        EXPECT_NEAR(atEdge.x, 31.5 / 32, 0.003);
        EXPECT_GT((atEdge - farOff)[rise < 0 ? 1 : 2], 0.4F);
        EXPECT_LT(atEdge[rise < 0 ? 2 : 1], 0.05F);
    }
}

TEST(MeshMaps, PaintTheModelThatTheyAreBakedOnTheSameOnEveryCpu) {
    const Scratch folder;
    folder.write("a.obj",
                 "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 0 0 2\nv 2 0 2\n"
                 "vt 0 .5\nvt 1 .5\nvt 1 1\nvt 0 1\nvt 0 0\nvt 1 0\n"
                 "f 1/1 2/2 3/3 4/4\nf 5/5 6/6 2/2 1/1\n");
    folder.write("a.glsl",
                 "#include <mesh.glsl>\n" +
                     surfWith("MeshPoint p = meshAt(uv);"
                              "s.roughness = p.position.y / 2.0; s.occlusion = p.occlusion;"));
    folder.write("r.toml", R"(format = 1
        texture.a = { shader = "a.glsl", on = "a", size = 32, compression = "none" }
        material.a = { texture = "a" }
        mesh.a = { model = "a.obj", material = "a", uvs = "own" })");
    const Result result = run(folder, R"(
        saltbake build r.toml --store s1 -o out -j 3
        GALLIUM_OVERRIDE_CPU_CAPS=sse2 MESA_SHADER_CACHE_DISABLE=true \
            saltbake build r.toml --store s2 -o sse2 -j 1
        diff -r out sse2
        not saltbake build r.toml --store s1 -o projected --set mesh.a.uvs=projected)");
    ASSERT_EQ(result.status, 0) << result.out << result.err;
    EXPECT_CONTAINS(result.err, "mesh/a is not unwrapped");
    const auto read = [&](const char* path) { return toBlob(readText(folder / path)); };
    const Image<Rgba8> orm = decodeLevel(readKtx2(read("out/textures/a/orm.ktx2"), "orm"));
    const kinds::texture::Shell shell(readGlb(read("out/meshes/a.glb"), "a.glb"));
    ASSERT_EQ(shell.triangles.size(), 4U);
    for (const Shell::Triangle& triangle : shell.triangles) {
        const ivec2 texel = blend(triangle.uvs, vec3(32.0F / 3));
        EXPECT_NEAR(orm.at(texel.x, texel.y)[1] / 255.0,
                    blend(triangle.positions, vec3(1.0F / 3)).y / 2, 0.04);
    }
    // The three rows that are pooled here lie 0.1625 m from the floor, and rays reach 0.866 m.
    EXPECT_NEAR(orm.at(16, 15)[0] / 255.0, 0.5 + 2 / kPi * 0.1625 / 0.866, 0.02);
    EXPECT_EQ(orm.at(16, 1)[0], 255);
}

}  // namespace
}  // namespace salt::test
