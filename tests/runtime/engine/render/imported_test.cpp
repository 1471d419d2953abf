#include <gtest/gtest.h>

#include <cmath>

#include "common/cache/model/glb.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "tests/runtime/engine/render/stage.hpp"
#include "tests/support/rigged.hpp"

namespace salt::inline engine::render {
namespace {

constexpr Rgba8 kRed = {255, 0, 0, 255};
constexpr Rgba8 kGreen = {0, 255, 0, 255};
constexpr Rgba8 kBlue = {0, 0, 255, 255};
constexpr Rgba8 kClear = {255, 255, 255, 0};
/// What a matt dielectric reflects besides its colour.
constexpr float kSheen = 0.04F;

#define EXPECT_LIGHT(actual, ...)                                     \
    do {                                                              \
        const vec3 seen = (actual);                                   \
        EXPECT_LT(glm::distance(seen, vec3(__VA_ARGS__)), 2 * kSheen) \
            << seen.r << ' ' << seen.g << ' ' << seen.b;              \
    } while (false)

/// Its finest mip repeats the four texels, row by row. Any coarser is black.
Bytes chequers(const std::array<Rgba8, 4>& four, int side = 2,
               const Value& metadata = Value::table()) {
    Texture texture{.width = side, .height = side, .metadata = metadata};
    Bytes finest;
    for (int at = 0; at < side * side; ++at) {
        const Rgba8& texel = four.at(at % 2 + at / side % 2 * 2);
        finest.insert(finest.end(), texel.begin(), texel.end());
    }
    texture.levels.emplace_back(std::move(finest));
    for (int level = 1; side > 2 && level < fullLevelCount(side); ++level) {
        texture.levels.emplace_back(Bytes(texture.levelBytes(level)));
    }
    return writeKtx2(texture);
}

Material imported(const std::string& maps = "") {
    return {.name = "imported",
            .maps = maps,
            .metalness = 0,
            .imported = ImportedMaterial{.sampler = {.nearest = true}}};
}

Primitive changed(Primitive primitive, const std::function<void(Vertex&)>& change) {
    std::vector<Vertex> vertices(primitive.vertices.begin(), primitive.vertices.end());
    primitive.bounds = {};
    for (Vertex& vertex : vertices) {
        change(vertex);
        primitive.bounds.add(vertex.position);
    }
    primitive.vertices = std::move(vertices);
    return primitive;
}

/// Looks at the upright square from the front, with the sun behind the eye.
class Imported : public testing::Test, protected Stage {
  protected:
    Imported() {
        sky.sunDirection = glm::normalize(vec3(0, 0.01F, 1));
        frame.view = {.position = {0, 0.5F, 6}, .fieldOfView = radians(40)};
    }

    void place(const Material& material, Primitive square = test::uprightSquare(),
               vec3 offset = vec3(0)) {
        square.material = model.materials.size();
        model.materials.push_back(material);
        model.nodes.push_back(
            {.primitives = {changed(square, [&](Vertex& v) { v.position += offset; })},
             .extras = nodeExtras(NodeRole::Static)});
    }

    void perform(const Model& rigged, const std::string& clip, const mat4& transform = mat4(1)) {
        files["rigged.glb"] = writeGlb(rigged);
        level.performers.push_back({.model = "rigged.glb", .clip = clip, .transform = transform});
    }

    void show(Quality preset = Quality::Low) {
        open(preset);
        draw();
    }

    /// At this place in the image of a square that stands at `offset`.
    vec3 at(float u, float v, vec3 offset = vec3(0)) const {
        return radianceToward(vec3(u - 0.5F, 1 - v, 0) + offset);
    }

    /// Twice, as moving shadows are drawn every other frame.
    void drawAt(double time) {
        frame.time = time;
        draw();
        draw();
    }

    void TearDown() override { EXPECT_EQ(renderer().statistics().lateCompiles, 0); }
};

TEST_F(Imported, AGreyIsItsMapTimesItsFactorTimesItsVertexAndTakesNoGrime) {
    files["maps/albedo.ktx2"] = flatTexture({204, 204, 204, 9}, {204, 204, 204, 9}, 2);
    Material grey = imported("maps");
    grey.tint = {0.5F, 1, 1};
    grey.variation = 1;
    place(grey, changed(test::uprightSquare(), [](Vertex& v) { v.colour = {255, 255, 64, 0}; }));
    show(Quality::Medium);
    EXPECT_LIGHT(at(0.2F, 0.2F), 0.4F, 0.8F, 0.2F);
    EXPECT_NEAR(at(0.2F, 0.2F).g, at(0.8F, 0.7F).g, 0.005F);
}

TEST_F(Imported, ANormalMapLeansTheSameWayWithOrWithoutTangentsAndFlipsWithItsUvs) {
    // It leans toward the image's top right.
    const vec3 lean(0.48F, 0.6F, 0.64F);
    const Rgba8 texel = {189, 204, 0, 255};
    files["maps/normal.ktx2"] = flatTexture(texel, texel, 2);
    sky.sunDirection = glm::normalize(vec3(0.3F, 0.7F, 0.65F));
    Material bumpy = imported("maps");
    bumpy.doubleSided = true;

    std::vector<std::pair<vec3, vec3>> normals;  // by offset
    for (const float y : {-1.2F, 0.0F}) {
        const auto add = [&](float x, Primitive square, vec4 tangent, vec3 normal) {
            square.tangents = std::vector<vec4>(y == 0 ? 4 : 0, tangent);
            square.castsShadow = false;
            place(bumpy, square, {x, y, 0});
            normals.emplace_back(vec3(x, y, 0), normal);
        };
        const Primitive square = test::uprightSquare();
        add(-1.2F, square, {1, 0, 0, 1}, lean);
        add(0, changed(square, [](Vertex& v) { v.uv.x = 1 - v.uv.x; }), {-1, 0, 0, -1},
            lean * vec3(-1, 1, 1));
        // Turned half round, it shows its back.
        add(1.2F,
            changed(square,
                    [](Vertex& v) {
                        v.position.x *= -1;
                        v.normal.z = -1;
                    }),
            {-1, 0, 0, 1}, lean * vec3(1, -1, 1));
    }
    const mat4 mirror = translation({0, 1.2F, 0}) * scaling({-1, 1, 1});
    Model instance{.nodes = {{.primitives = {test::uprightSquare()}}},
                   .materials = {imported("maps")}};
    instance.nodes[0].primitives[0].castsShadow = false;
    frame.instances = {{open(Quality::Low).addModel(instance), mirror}};
    normals.emplace_back(mirror[3], lean * vec3(-1, 1, 1));
    draw();
    for (const auto& [offset, normal] : normals) {
        EXPECT_NEAR(at(0.5F, 0.5F, offset).g, glm::dot(normal, sky.sunDirection), kSheen)
            << offset.x << ' ' << offset.y;
    }
}

TEST_F(Imported, ALargePaletteIsCrispAtEveryPreset) {
    constexpr int kSide = 1024;
    files["maps/albedo.ktx2"] = chequers({kRed, kGreen, kBlue, kClear}, kSide);
    Material palette = imported("maps");
    palette.imported->uvTransform.scale = vec2(2.0F / kSide);
    place(palette);
    for (const Quality preset : {Quality::Low, Quality::High}) {
        show(preset);
        EXPECT_LIGHT(at(0.42F, 0.42F), 1, 0, 0);
        EXPECT_LIGHT(at(0.58F, 0.42F), 0, 1, 0);
        EXPECT_LIGHT(at(0.42F, 0.58F), 0, 0, 1);
    }
}

TEST_F(Imported, EachAxisWrapsAsItsSamplerSays) {
    files["maps/albedo.ktx2"] = chequers({kRed, kGreen, kBlue, kClear});
    Material material = imported("maps");
    material.imported->uvTransform.offset = {1, 1};
    material.imported->sampler = {true, MapWrap::Mirror, MapWrap::Repeat};
    place(material, test::uprightSquare(), {-1, 0, 0});
    material.imported->sampler = {true, MapWrap::Repeat, MapWrap::Clamp};
    place(material, test::uprightSquare(), {1, 0, 0});
    show();
    EXPECT_LIGHT(at(0.25F, 0.25F, {-1, 0, 0}), 0, 1, 0);
    EXPECT_LIGHT(at(0.75F, 0.25F, {-1, 0, 0}), 1, 0, 0);
    EXPECT_LIGHT(at(0.25F, 0.25F, {1, 0, 0}), 0, 0, 1);
    EXPECT_LIGHT(at(0.25F, 0.75F, {1, 0, 0}), 0, 0, 1);
}

TEST_F(Imported, ACutoutAndItsShadowHaveHolesWhereAlphaIsUnderTheCutoff) {
    files["maps/albedo.ktx2"] = chequers({Rgba8{255, 0, 0, 90}, {255, 0, 0, 60}, kClear, kClear});
    Material leaf = imported("maps");
    leaf.alphaMode = AlphaMode::Cutout;
    leaf.imported->alphaCutoff = 0.3F;
    place(leaf);
    add({{-3, -1, -2}, {3, 3, -1.5F}}, matt({0, 1, 0}));
    sky.sunDirection = glm::normalize(vec3(-1, 0, 1));
    show();
    const float lit = sky.sunDirection.z;
    EXPECT_LIGHT(at(0.25F, 0.25F), lit, 0, 0);
    EXPECT_LIGHT(at(0.75F, 0.25F), 0, lit, 0);
    EXPECT_LIGHT(at(0.25F, 0.25F, {1.5F, 0, -1.5F}), 0);
    EXPECT_LIGHT(at(0.75F, 0.25F, {1.5F, 0, -1.5F}), 0, lit, 0);
}

TEST_F(Imported, BlendedPartsGoBackToFrontWhateverTheirMapsAndShowOneSideOnly) {
    files["maps/albedo.ktx2"] = flatTexture(kRed, kRed, 4);
    Material veil = imported("maps");
    veil.alphaMode = AlphaMode::Blend;
    veil.imported->opacity = 0.5F;
    place(veil, test::uprightSquare(), {0, 0, -1});
    place(veil, changed(test::uprightSquare(), [](Vertex& v) { v.position.x *= -1; }), {0, 0, 1});
    veil.maps = "";
    veil.tint = {0, 0, 1};
    place(veil);
    show();
    EXPECT_LIGHT(at(0.5F, 0.5F), 0.25F, 0, 0.5F);
}

TEST_F(Imported, EmissionAddsItsOwnColourToWhatIsReflected) {
    files["maps/emission.ktx2"] = chequers({kGreen, kBlue, kBlue, kBlue});
    Material lamp = imported("maps");
    lamp.tint = {0.5F, 0, 0};
    lamp.emission = {9, 0.3F, 4};
    place(lamp);
    add({{-1, 0, 0.01F}, {0, 0.5F, 0.02F}}, matt(vec3(0)));
    for (const Quality preset : {Quality::Low, Quality::High}) {
        show(preset);
        EXPECT_LIGHT(at(0.25F, 0.25F), 0.5F, 0.3F, 0);
        EXPECT_LIGHT(at(0.75F, 0.25F), 0.5F, 0, 4);
        EXPECT_LIGHT(at(0.25F, 0.75F), 0);
    }
}

TEST_F(Imported, ARecipesOwnMapsMayEmitAndBeTallerThanWide) {
    const Value tall = Value::table({{"tile_height", 2}});
    const Rgba8 black = {0, 0, 0, 0};
    files["maps/albedo.ktx2"] = chequers({kRed, kRed, black, black}, 2, tall);
    files["maps/emission.ktx2"] = chequers({kBlue, kBlue, black, black}, 2, tall);
    Material sign = matt(vec3(1));
    sign.maps = "maps";
    sign.tint = vec3(0);
    sign.emission = vec3(0.5F);
    place(sign, changed(test::uprightSquare(),
                        [](Vertex& v) { v.uv.y = v.uv.y < 0.5F ? 0.5F : 0.5001F; }));
    show();
    // 0.5 m down a tile of 2 m is the middle of its first row; in a square tile, between the two.
    EXPECT_LIGHT(at(0.5F, 0.5F), 1, 0, 0.5F);
}

TEST_F(Imported, AClipMovesJointsAndTheirShadowsByTheClock) {
    const mat4 mirroredAndTall = scaling({-1, 2, 1});
    perform(test::riggedSquare(), "lean", mirroredAndTall);
    add({{-4, -2, -2}, {4, 3, -1.5F}}, matt({0, 1, 0}));
    sky.sunDirection = glm::normalize(vec3(1, 0, 1));
    const float lit = sky.sunDirection.z;
    open(Quality::Low);
    drawAt(0);
    EXPECT_LIGHT(radianceToward({0, 1.8F, 0}), lit);
    EXPECT_LIGHT(radianceToward({0.8F, 0.6F, 0}), 0, lit, 0);
    EXPECT_LIGHT(radianceToward({-1.5F, 1.8F, -1.5F}), 0);
    // In its second round, it has all but fallen on its side.
    drawAt(3.99);
    EXPECT_LIGHT(radianceToward({0, 1.8F, 0}), 0, lit, 0);
    EXPECT_LIGHT(radianceToward({0.8F, 0.6F, 0}), lit);
    EXPECT_LIGHT(radianceToward({-1.5F, 1.8F, -1.5F}), 0, lit, 0);
    EXPECT_LIGHT(radianceToward({-1, 0, -1.5F}), 0);
}

TEST_F(Imported, MorphsAndSharedJointsMoveAnyMaterialAsTheFrozenModelSays) {
    Model rigged = test::riggedSquare();
    rigged.nodes[2].primitives[0].influences =
        std::vector<Influence>(4, {{0, 1, 0, 0}, {0.5F, 0.5F, 0, 0}});
    rigged.nodes[2].primitives[0].targets[0].normals = std::vector<vec3>(4, {2, 0, 0});
    rigged.clips[2].channels.push_back(rigged.clips[1].channels[0]);
    for (const Material& material : {imported(), matt(vec3(1))}) {
        rigged.materials = {material};
        level.performers.clear();
        perform(rigged, "widen");
        open(Quality::Low);
        drawAt(1);
        // It is 2 m wide, 0.5 m up, and its normal has turned by an eighth.
        EXPECT_LIGHT(radianceToward({0.9F, 1.4F, 0}), std::sqrt(0.5F));
        EXPECT_LIGHT(radianceToward({1.1F, 1.4F, 0}), 0);
        EXPECT_LIGHT(radianceToward({0.9F, 0.4F, 0}), 0);
    }
}

TEST_F(Imported, AStandInIsNotDrawnAndOnlyProgramsThatAreUsedAreBuilt) {
    place(imported());
    model.nodes[0].extras = nodeExtras(NodeRole::StandIn);
    show();
    EXPECT_LIGHT(at(0.5F, 0.5F), 0);
    const int plain = renderer().statistics().programs;
    place(imported());
    show();
    EXPECT_EQ(renderer().statistics().programs, plain + 1);

    perform(test::riggedSquare(), "dance");
    EXPECT_CONTAINS(test::errorOf([&] { open(Quality::Low); }),
                    "rigged.glb: it has no clip 'dance'");
}

}  // namespace
}  // namespace salt::inline engine::render
