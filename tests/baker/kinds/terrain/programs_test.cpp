// A terrain's way through the finished programs.
#include "common/core/files.hpp"
#include "common/image/png.hpp"
#include "common/math/vectors.hpp"
#include "tests/support/saltplay.hpp"

namespace salt::test {
namespace {

/// Seen from above, it is red to the left and green to the right, with a blue road across both.
constexpr const char* kField = R"(format = 1
seed = 1
material.red = { colour = "#ff0000", wetness = 0, variation = 0 }
material.green = { colour = "#00ff00", wetness = 0, variation = 0 }
material.blue = { colour = "#0000ff", wetness = 0, variation = 0 }
[level]
extent = { min = [-12, -2, -12], max = [12, 6, 12] }
sounds = []
camera.above = { at = [0, 16, 0.01], look_at = [0, 0, 0] }
light = { spacing = 4, rays = 16, bounces = 1 }
[level.terrain]
shader = "field.glsl"
layer.low = { material = "red" }
layer.high = { material = "green", height = [0, 9], blend = 0.1, ragged = 0 }
road.across = { points = [[-14, -5], [14, -5]], width = 3, material = "blue" }
)";

class TerrainInPrograms : public Saltplay {
  protected:
    TerrainInPrograms() {
        scratch.write("field.toml", kField);
        scratch.write("field.glsl",
                      "uniform float rise = 0; // [0, 1]\n"
                      "float height(vec2 p) { return 0.1 * p.x + rise * step(8.0, p.y); }");
    }

    /// The channel that outshines the others there, or -1.
    int hueAt(const std::string& file, vec2 share) const {
        const Image<Rgba8> picture = decodePng(readFile(scratch / file), file);
        const ivec2 at = share * vec2(picture.width, picture.height);
        const Rgba8 pixel = picture.at(at.x, at.y);
        for (int hue = 0; hue < 3; ++hue) {
            if (pixel[hue] > 30 + std::max(pixel[(hue + 1) % 3], pixel[(hue + 2) % 3])) {
                return hue;
            }
        }
        return -1;
    }
};

TEST_F(TerrainInPrograms, IsDrawnReviewedAndExported) {
    const Result result = shell(R"(
        bake field.toml -o a
        for preset in low high; do
            saltplay a --headless --gl-debug --camera above --preset $preset --size 96x96 --shot $preset.png
        done
        saltbake sheet a --only level/terrain --cell 64 -o sheet.png
        saltbake export a level -o field.glb
        bake field.toml -o flat --only level/terrain
        bake field.toml -o raised --only level/terrain --set level.terrain.rise=0.5
        not saltbake diff flat raised --html changes.html
        bake field.toml -o plain --only level/terrain --target gltf
        ls plain/level/terrain)");
    ASSERT_EQ(result.status, 0) << result.err;
    for (const char* file : {"low.png", "high.png"}) {
        EXPECT_EQ(hueAt(file, {0.3F, 0.6F}), 0) << file;
        EXPECT_EQ(hueAt(file, {0.7F, 0.6F}), 1) << file;
        EXPECT_EQ(hueAt(file, {0.6F, 0.23F}), 2) << file;
    }
    EXPECT_EQ(hueAt("sheet.png", {0.15F, 0.7F}), 0);
    EXPECT_EQ(hueAt("sheet.png", {0.4F, 0.7F}), 1);
    EXPECT_EQ(hueAt("plain/level/terrain/albedo.png", {0.7F, 0.6F}), 1);
    EXPECT_CONTAINS(result.out, "it rose most at");
    EXPECT_CONTAINS(result.out, "by 0.50 m");
    EXPECT_CONTAINS(result.out, "weights_0.png");
    EXPECT_CONTAINS(readText(scratch / "field.glb"), "baseColorTexture");
}

}  // namespace
}  // namespace salt::test
