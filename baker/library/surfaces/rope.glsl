// Three-strand laid rope that runs along v, each strand twisted from yarns the other way.
#pragma tile_size 0.24
#pragma relief 0.012
#include <layers.glsl>
#include <wear.glsl>

uniform float strand = 0.03;  // [0.004, 0.12] Metres along the rope from strand to strand
uniform float dirt = 0.45;    // [0, 1] Tar and grime

const float kYarnsPerStrand = 3.0;

Surface surf(vec2 uv) {
    float count = cellsOf(strand);
    vec2 laid = warp(uv, 0.04, 0.001, 1, 1);
    float across = (laid.x + laid.y) * count;
    float bulge = dome(2.0 * fract(across) - 1.0);
    // The yarns bend as they pass over the strand's back.
    float twist = laid.x * count * kYarnsPerStrand + across + 0.5 * bulge;
    float yarn = dome(2.0 * fract(twist) - 1.0);
    float fibre = fbm(vec2(twist / count, laid.y), vec2(0.005, 0.012), 3, 0.9, 2);

    vec3 manila = mix(srgb(140, 116, 78), srgb(186, 166, 126), saturate(0.5 + fibre));
    Surface rope = dielectric(manila, 0.9);
    rope.height = 0.1 + 0.7 * bulge + 0.09 * yarn * bulge + 0.02 * fibre;
    carve(rope, 1.0 - yarn, 0.0, 0.55);
    carve(rope, ease(0.85, 0.1, bulge), 0.0, 0.65);
    float hairs = scratches(uv, 0.014, 0.0004, 0.6, 1.0, 3);
    cover(rope, dielectric(srgb(196, 180, 146), 0.9), 0.6 * hairs);
    soil(rope, dirt * (blotches(uv, 0.08, 4) + 0.4 * (1.0 - bulge)));
    return rope;
}
