// A blasted face of bedded rock: beds that weather unevenly, broken into blocks along joints.
#pragma tile_size 9.0
#pragma relief 0.8
#include <layers.glsl>
#include <wear.glsl>

uniform vec3 pale = vec3(0.74, 0.70, 0.64);   // [colour] Most beds
uniform vec3 stained = vec3(0.62, 0.42, 0.33);  // [colour] The others
uniform vec3 seam = vec3(0.30, 0.26, 0.23);   // [colour] Thin partings of clay
uniform float seams = 0.5;                    // [0, 1] How many of those there are
uniform float gloss = 0.3;                    // [0, 1] Of fresh crystal

const float kBed = 0.9;  // metres
const float kLamina = 0.1;
const float kOverhang = 0.13;
const float kDrillSpacing = 1.2;

// Blocks that are `flatness` times as wide as high, each a plane of its own.
float broken(vec2 uv, float width, float flatness, int layer, inout float toJoint) {
    Voronoi block = voronoi(vec2(uv.x, uv.y * flatness), width, layer);
    toJoint = min(toJoint, (block.border + 0.1 * block.random.w) * width / flatness);
    vec2 tilt = block.random.xy - 0.5;
    float crease = abs(dot(block.offset, vec2(tilt.y, -tilt.x)));
    return (block.random.z - 0.5) * 0.55 + dot(block.offset, tilt) - 0.8 * crease;
}

// How far the face stands out.
float standing(vec2 uv, out float toJoint) {
    toJoint = 1.0;
    float large = broken(uv, 2.25, 2.0, 3, toJoint);
    return 0.62 * large + 0.38 * broken(uv, 1.1, 3.0, 4, toJoint);
}

Surface surf(vec2 uv) {
    vec2 chipped = warp(uv, 0.4, 0.05, 4, 1);
    vec2 bedding = vec2(uv.x, uv.y + 0.006 * fbm(uv, 2.0, 4, 0.5, 2));
    float toJoint;
    float ignored = 1.0;
    float proud = standing(chipped, toJoint);
    float chips = broken(chipped, 0.32, 2.0, 5, ignored);
    float beds = fbm(bedding, vec2(9.0, kBed), 3, 0.65, 6);
    float laminae = fbm(bedding, vec2(3.0, kLamina), 2, 0.7, 7);
    float grit = fbm(uv, 0.08, 3, 0.8, 8);

    vec3 colour = mix(pale, stained, ease(0.0, 0.45, beds + 0.35 * laminae + 0.25 * proud));
    colour *= 1.0 + 0.16 * laminae + 0.14 * grit + 0.3 * proud + 0.2 * chips;
    Surface rock = dielectric(colour, 0.85 - gloss * ease(0.0, 0.4, chips - beds));
    rock.height = 0.55 + 0.5 * proud + 0.075 * chips - 0.08 * beds + 0.012 * (laminae + grit);

    float clay = patches(fbm(bedding, vec2(9.0, 0.35), 4, 0.65, 9), 0.3 * seams, 0.1);
    cover(rock, dielectric(seam * (1.0 + 0.4 * grit), 0.95), 0.7 * clay);
    carve(rock, clay, 0.03, 0.0);
    carve(rock, ease(-0.1, 0.5, noise(uv, 0.9, 10)) * ease(0.04, 0.0, toJoint), 0.06, 0.5);

    // What lies under an overhang sees little of the sky.
    float above = standing(chipped - vec2(0.0, kOverhang / bakeTileSize), ignored);
    carve(rock, ease(0.03, 0.3, above - proud), 0.0, 0.55);

    // Half of each shot hole is left in the face, where the rock has not fallen away.
    float across = toLines(uv.x + 0.003 * noise(uv, vec2(1.2, 9.0), 11), kDrillSpacing);
    float left = ease(0.25, 0.4, noise(uv, vec2(0.6, 3.0), 12) + 0.5 * proud);
    carve(rock, left * dome(saturate(abs(across) / 0.05)), 0.06, 0.1);
    soil(rock, 0.15 * rainStreaks(uv, 0.12, 13));
    return rock;
}
