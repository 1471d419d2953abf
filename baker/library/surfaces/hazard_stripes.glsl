// Yellow and black warning stripes, painted through tape and scraped by what they warn of.
#pragma tile_size 0.8
#pragma relief 0.003
#include <paint.glsl>

uniform float stripe = 0.1;                    // [0.01, 0.5] Metres along u that one stripe takes
uniform vec3 light = vec3(0.74, 0.45, 0.015);  // [colour] The ground coat
uniform vec3 dark = vec3(0.02, 0.02, 0.022);   // [colour] The stripes
uniform float wear = 0.5;                      // [0, 1] Chips and scrapes
uniform float dirt = 0.5;                      // [0, 1] Grime and tyre marks

Surface surf(vec2 uv) {
    PaintFailure failure = failPaint(uv, wear, 0.13, 1);
    float brush = fbm(diagonal(uv), vec2(0.008, 0.2), 2, 0.7, 2);
    float bleed = 0.0012 * failure.flake;
    float band = inside(abs(toLines(uv.x + uv.y, 2.0 * stripe)) - 0.5 * stripe + bleed);

    // The second coat goes first, and shows the one below.
    float rub = scuffs(uv, 0.25, 0.3 * wear, 3);
    band *= ramp(0.03, -0.03, max(failure.depth + 0.15, 0.6 * rub + 0.5 * failure.flake - 0.55));
    Surface paint = dielectric(mix(light, dark, band) * (1.0 + 0.08 * brush), 0.48 + 0.1 * brush);
    paint.height += 0.06 * band + 0.02 * brush;
    chalk(paint, 0.6 * scratches(uv, 0.1, 0.001, wear, 0.5, 4));
    applyFailure(paint, failure, srgb(140, 136, 126), 0.4, 0.1);
    soil(paint, dirt * (0.9 * rub + 0.8 * blotches(uv, 0.25, 5) + 0.3 * rainStreaks(uv, 0.02, 6)));
    return paint;
}
