// Yellow and black warning stripes, painted through tape and scraped by what they warn of.
#pragma tile_size 0.8
#pragma relief 0.003
#include <paint.glsl>

uniform float stripe = 0.1;                    // [0.01, 0.5] Metres along u that one stripe takes
uniform vec3 light = vec3(0.74, 0.45, 0.015);  // [colour] The ground coat
uniform vec3 dark = vec3(0.02, 0.02, 0.022);   // [colour] The stripes
uniform float wear = 0.5;                      // [0, 1] Chips and scrapes
uniform float dirt = 0.5;                      // [0, 1] Grime and tyre marks

const float kKnockSpacing = 0.13;  // metres
const vec2 kBrushMark = vec2(0.008, 0.2);
const float kRubLength = 0.25;
const float kCoat = 0.1;  // of the relief
const float kRust = 0.4;

Surface surf(vec2 uv) {
    PaintFailure failure = failPaint(uv, wear, kKnockSpacing, 1);
    float brush = fbm(diagonal(uv), kBrushMark, 2, 0.7, 2);
    float bleed = 0.0012 * failure.flake;
    float band = inside(abs(toLines(uv.x + uv.y, 2.0 * stripe)) - 0.5 * stripe + bleed);

    // The second coat goes first, and shows the one below.
    float rub = scuffs(uv, kRubLength, 0.3 * wear, 3);
    float stripped = max(failure.depth + 0.15, 0.6 * rub + 0.5 * failure.flake - 0.55);
    band *= ramp(0.03, -0.03, stripped);
    Surface paint = dielectric(mix(light, dark, band) * (1.0 + 0.08 * brush), 0.48 + 0.1 * brush);
    paint.height += 0.06 * band + 0.02 * brush;
    float hairlines = scratches(uv, 0.1, 0.001, wear, 0.5, 4);
    chalk(paint, 0.6 * hairlines);
    vec3 primer = srgb(140, 136, 126);
    applyFailure(paint, failure, primer, kRust, kCoat);

    float grime = blotches(uv, 0.25, 5);
    float streaks = rainStreaks(uv, 0.02, 6);
    soil(paint, dirt * (0.9 * rub + 0.8 * grime + 0.3 * streaks));
    return paint;
}
