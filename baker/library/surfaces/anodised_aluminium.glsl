// Bead-blasted extrusion, dyed by the tint, with die lines along u and nicks to the bright metal.
#pragma tile_size 0.25
#pragma relief 0.0003
#include <layers.glsl>
#include <wear.glsl>

uniform float wear = 0.35;  // [0, 1] Nicks, scratches and thinned dye

const vec3 kBareAlloy = vec3(0.6);
const float kDimple = 0.0008;  // metres
const vec2 kDieLine = vec2(0.25, 0.004);
const float kDyeCloud = 0.08;
const float kNick = 0.004;

Surface surf(vec2 uv) {
    Voronoi dimple = voronoi(uv, kDimple, 1);
    float blast = (dimple.f1 - 0.43) * resolved(kDimple);
    float dieLines = fbm(uv, kDieLine, 4, 0.8, 2);
    float dye = fbm(uv, kDyeCloud, 5, 0.6, 3);
    Surface alloy = tintable(0.82 + 0.07 * dieLines + 0.08 * dye + 0.2 * blast, 0.43);
    alloy.metalness = 1.0;
    alloy.roughness += 0.04 * dieLines + 0.1 * (dimple.random.x - 0.5);
    alloy.height += 0.08 * blast + 0.03 * dieLines;

    // The dye is only skin deep: a cut goes through it, and rubbing thins it.
    float nicks = patches(fbm(uv, kNick, 3, 0.6, 4) + 0.7 * dye, 0.008 * wear, 0.03);
    float hairlines = scratches(uv, 0.025, 0.0002, wear, 0.8, 5);
    float cuts = max(nicks, 0.6 * hairlines);
    float thinned = scuffs(uv, 0.05, 0.3 * wear, 6);
    cover(alloy, metal(kBareAlloy, 0.3), 0.8 * cuts + 0.07 * thinned);
    alloy.height -= 0.2 * cuts;
    float prints = fingerprints(uv, 0.25, 7);
    alloy.roughness -= 0.12 * prints + 0.08 * ease(0.0, 0.6, dye);
    return alloy;
}
