// Rough turf, seen from above: tufts of blades over thatch.
#pragma tile_size 2.5
#pragma relief 0.04
#include <cells.glsl>
#include <layers.glsl>

uniform vec3 green = vec3(0.085, 0.125, 0.04);   // [colour] Of the living blades
uniform float dry = 0.35;                        // [0, 1] The share that has turned to straw

const vec3 kStraw = vec3(0.26, 0.22, 0.12);
const float kBlade = 0.11;  // metres long, at most
const float kBladeWidth = 0.008;
const float kTussock = 0.28;
const int kBladeLayers = 18;

Surface surf(vec2 uv) {
    float tussocks = fbm(uv, kTussock, 3, 0.55, 1);
    float parched = dry + 0.55 * fbm(uv, 3.0 * kTussock, 4, 0.7, 2) - 0.25 * tussocks;
    vec2 combed = vec2(fbm(uv, kTussock, 2, 0.5, 3), fbm(uv, kTussock, 2, 0.5, 4));
    Surface turf = dielectric(mix(green, kStraw, 0.4) * (0.45 + 0.3 * grain(uv, 0.01, 5)), 0.95);
    turf.height = 0.0;
    // One blade to a cell, in grids one over another. No two are alike, or they would show.
    for (int layer = 0; layer < kBladeLayers; ++layer) {
        vec2 cells = cellsOf(kBlade) + vec2(ivec2(layer, layer * 5) % kBladeLayers);
        vec2 point = uv * cells + hash4(vec2(0.0), cells, 40 + layer).xy;
        vec4 random = hash4(floor(point), cells, 10 + layer);
        vec2 way = normalize(random.xy - 0.5 + 0.7 * combed + 1e-4);
        vec2 offset = fract(point) - 0.5;
        float along = dot(offset, way) * 2.0;
        float across =
            dot(offset, vec2(way.y, -way.x)) + (random.z - 0.5) * 0.25 * (1.0 - along * along);
        float shown = stroke(across * kBlade, kBladeWidth * dome(along));
        float top = (float(layer) + 2.0 * along + 2.0) / float(kBladeLayers + 4);
        vec3 colour =
            mix(green * (0.8 + 0.7 * random.z), kStraw, ease(0.25, -0.25, random.w - parched));
        cover(turf, dielectric(colour * (0.65 + 0.75 * top), 0.85), shown);
        turf.height = mix(turf.height, top, shown);
    }
    shade(turf, 1.0 + 0.4 * tussocks);
    turf.occlusion = saturate(0.7 + 0.5 * turf.height + 0.3 * tussocks);
    turf.height = 0.42 + 0.12 * turf.height + 0.5 * tussocks;
    return turf;
}
