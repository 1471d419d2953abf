// A blasted face of bedded rock: beds that weather unevenly, broken into blocks along joints.
#pragma tile_size 6.0
#pragma relief 0.42
#include <layers.glsl>
#include <wear.glsl>

uniform vec3 pale = vec3(0.74, 0.70, 0.64);   // [colour] Most beds
uniform vec3 stained = vec3(0.62, 0.42, 0.33);  // [colour] The others
uniform vec3 seam = vec3(0.25, 0.22, 0.20);   // [colour] Thin partings of clay
uniform float seams = 0.5;                    // [0, 1] How many of those there are
uniform float gloss = 0.3;                    // [0, 1] Of fresh crystal

const float kBed = 0.55;  // metres
const float kLamina = 0.07;
const float kDrillSpacing = 1.2;

// Blocks that are `flatness` times as wide as high, each a plane of its own.
float broken(vec2 uv, float width, float flatness, int layer, inout float toJoint) {
    Voronoi block = voronoi(vec2(uv.x, uv.y * flatness), width, layer);
    toJoint = min(toJoint, (block.border + 0.1 * block.random.w) * width / flatness);
    vec2 tilt = block.random.xy - 0.5;
    float crease = abs(dot(block.offset, vec2(tilt.y, -tilt.x)));
    return (block.random.z - 0.5) * 0.55 + dot(block.offset, tilt) - 0.8 * crease;
}

Surface surf(vec2 uv) {
    vec2 chipped = warp(uv, 0.3, 0.035, 3, 1);
    vec2 bedding = vec2(uv.x, uv.y + 0.007 * fbm(uv, 2.0, 4, 0.5, 2));
    float toJoint = 1.0;
    float ignored = 1.0;
    float large = broken(chipped, 1.5, 1.0, 3, toJoint);
    float slabs = broken(chipped, 1.0, 3.0, 4, toJoint);
    float chips = broken(chipped, 0.24, 2.0, 5, ignored);
    float beds = fbm(bedding, vec2(6.0, kBed), 3, 0.6, 6);
    float laminae = fbm(bedding, vec2(3.0, kLamina), 2, 0.7, 7);
    float grit = fbm(uv, 0.06, 3, 0.8, 8);

    vec3 colour = mix(pale, stained, ease(0.0, 0.7, beds + 0.3 * laminae + 0.2 * large));
    colour *= 1.0 + 0.1 * laminae + 0.09 * grit + 0.12 * slabs + 0.08 * chips;
    Surface rock = dielectric(colour, 0.85 - gloss * ease(0.0, 0.4, chips - beds));
    rock.height = 0.55 + 0.3 * large + 0.17 * slabs + 0.055 * chips - 0.1 * beds;
    rock.height += 0.012 * laminae + 0.009 * grit;

    float clay = patches(fbm(bedding, vec2(6.0, 0.22), 3, 0.6, 9), 0.2 * seams, 0.12);
    cover(rock, dielectric(seam * (1.0 + 0.3 * grit), 0.95), 0.75 * clay);
    carve(rock, clay, 0.03, 0.0);
    float opened = ease(-0.2, 0.5, noise(uv, 0.9, 10));
    carve(rock, opened * ease(0.035, 0.0, toJoint), 0.06, 0.5);

    // Half of each shot hole is left in the face, where the rock has not fallen away.
    float across = toLines(uv.x + 0.004 * noise(uv, vec2(1.2, 6.0), 11), kDrillSpacing);
    float left = ease(0.0, 0.15, noise(uv, vec2(0.6, 3.0), 12) + 0.5 * large);
    carve(rock, left * dome(saturate(abs(across) / 0.045)), 0.09, 0.18);
    soil(rock, 0.22 * rainStreaks(uv, 0.12, 13));
    rock.occlusion *= mix(0.72, 1.0, ramp(0.25, 0.6, rock.height));
    return rock;
}
