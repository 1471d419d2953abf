#include "baker/library/scenery/lights_and_birds.hpp"

#include <array>
#include <cmath>

#include "baker/library/scenery/distant_parts.hpp"
#include "common/cache/level/animation.hpp"

namespace salt::library::scenery {
namespace {

using namespace geometry;
using namespace props;

Value animated(const char* animation) {
    return Value::table({{"animation", animation}});
}

/// The renderer reads uv as (period, percent of it that the light is on + phase), and swells each
/// light along its normals.
Mesh farLight(vec3 centre, vec2 blink) {
    constexpr float kRadius = 0.25F;
    Mesh light;
    for (const vec3 normal : {vec3(1, 0, 0), vec3(0, 0, -1), vec3(-1, 0, 0), vec3(0, 0, 1),
                              vec3(0, 1, 0), vec3(0, -1, 0)}) {
        light.addVertex({centre + normal * kRadius, normal, blink});
    }
    for (std::uint32_t corner = 0; corner < 4; ++corner) {
        light.addTriangle(corner, (corner + 1) % 4, 4);
        light.addTriangle((corner + 1) % 4, corner, 5);
    }
    return light;
}

void buildFarLights(const PartList& parts, const Value& params, Random& random) {
    constexpr std::array<Paint, 4> kSteady = {0xFFC070, 0xFFC070, 0xFFE2B0, 0xD8ECFF};
    constexpr std::array<Paint, 3> kBlinking = {0xFF3020, 0xFF3020, 0x30FF70};
    const vec3 size = params["size"].vec3();
    const PartList batch = parts.node("lights", animated("blink")).with(glowing("lamp_cool"));
    for (int index = 0; index < params["count"].integer(); ++index) {
        vec3 at = random.inBox({-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F});
        const bool blinks = random.chance(params["blinking"].number());
        const vec3 timing = random.inBox({1.2F, 15, 0}, {4, 60, 0.99F});
        const Paint paint = blinks ? kBlinking[random.below(kBlinking.size())]
                                   : kSteady[random.below(kSteady.size())];
        at.y = blinks ? at.y : at.y * at.y * at.y;
        const vec2 blink = blinks ? vec2(timing.x, std::floor(timing.y) + timing.z) : vec2(0, 100);
        addWhole(batch, farLight(at * size, blink)).paint(paint).keepUv();
    }
}

/// It heads along +X. The renderer reads uv as (a number of its own, metres along the wing).
Mesh bird(float chance) {
    constexpr vec3 kBeak(0.3F, 0, 0);
    constexpr vec3 kShoulder(0.12F, 0, 0.08F);
    constexpr vec3 kBehindShoulder(-0.08F, 0, 0.08F);
    constexpr vec3 kWrist(0.17F, 0.1F, 0.38F);
    constexpr vec3 kBehindWrist(-0.02F, 0.1F, 0.42F);
    constexpr vec3 kWingTip(-0.12F, 0.02F, 0.85F);
    Mesh half;
    half.addFace({kBeak, {-0.22F, 0, 0}, kBehindShoulder, kShoulder});
    half.addFace({kShoulder, kBehindShoulder, kBehindWrist, kWrist});
    half.addFace({kWrist, kBehindWrist, kWingTip});
    half.addFace({{-0.15F, 0, 0}, {-0.4F, 0, 0}, {-0.37F, 0, 0.09F}});  // the tail
    half.addFace({kBeak, {0.05F, -0.1F, 0.01F}, {-0.3F, 0, 0}});        // the breast
    Mesh whole = transformed(half, scaling({1, 1, -1}));
    whole.append(half);
    for (MeshVertex& vertex : whole.vertices) {
        vertex.uv = {chance, std::abs(vertex.position.z)};
    }
    return twoSided(whole);
}

void buildBirds(const PartList& parts, const Value& params, Random& random) {
    const PartList flock = parts.node("flock", animated("birds"));
    for (int index = 0; index < params["count"].integer(); ++index) {
        const vec3 roost = random.inBox(vec3(-0.5F), vec3(0.5F)) * params["size"].vec3();
        addWhole(flock, bird(random.unit()))
            .at(glm::round(roost / kRoostSpacing) * kRoostSpacing)
            .finish({.material = "plastic", .paint = 0x8A8C90, .clean = true, .castsShadow = false})
            .keepUv();
    }
}

}  // namespace

std::vector<kinds::mesh::Prop> lightAndBirdProps() {
    using param::integer;
    using param::number;
    return {
        {"far_lights",
         "Points of light, in one batch, that stay a pixel wide; some blink",
         {integer("count", 150, 1, 2000, "lights"),
          param::vector("size", {600, 40, 60}, 0, 3000, "of the box that they fill"),
          number("blinking", 0.15, 0, 1, "the share that blink")},
         buildFarLights,
         0},
        {"birds",
         "Gulls, in one mesh, that circle above where they are placed",
         {integer("count", 12, 1, 200, "birds"),
          param::vector("size", {40, 12, 30}, 0, 500,
                        "of the box that holds their circles' centres")},
         buildBirds,
         0},
    };
}

}  // namespace salt::library::scenery
