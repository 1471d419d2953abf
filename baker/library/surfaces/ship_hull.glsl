// Welded hull plating, dished between its frames, under many coats of paint and long runs of rust.
#pragma tile_size 8
#pragma relief 0.09
#include <paint.glsl>

uniform float wear = 0.45;  // [0, 1] Scrapes from fenders and tugs
uniform float rust = 0.6;   // [0, 1] Runs from the welds and scrapes
uniform float salt = 0.4;   // [0, 1] Dried spray

const vec2 kPlate = vec2(4.0, 2.0);  // metres
const float kFrameSpacing = 0.8;
const float kWeldWidth = 0.035;

Surface surf(vec2 uv) {
    Block plate = blocks(uv, kPlate, 0.4, 1);
    float coats = fbm(uv, vec2(1.6, 0.9), 6, 0.62, 2);
    float repainted = patches(coats, 0.3, 0.02);
    Surface hull = tintable(0.8 + 0.1 * plate.random.x - 0.09 * repainted, 0.55 - 0.1 * repainted);

    float bay = 1.0 - square(2.0 * toLines(uv.x, kFrameSpacing) / kFrameSpacing);
    hull.height -= bay * ease(0.0, 0.5, plate.inset) * (0.2 + 0.14 * noise(uv, 1.1, 3));
    float weld = dome(plate.inset / (0.5 * kWeldWidth + texelSize()));
    hull.height += 0.08 * weld + 0.008 * repainted;

    PaintFailure failure = failPaint(uv, 0.8 * wear, 0.9, 4);
    float rub = scuffs(uv, 1.6, 0.2 * wear, 5);
    soil(hull, 0.6 * rub);
    failure.depth = max(failure.depth, 0.5 * max(rub, weld) + 0.5 * failure.flake - 0.55);
    applyFailure(hull, failure, srgb(128, 58, 44), rust, 0.015);

    float belowWeld = square(saturate(0.5 - plate.offset.y / kPlate.y));
    float streaks = rainStreaks(uv, 0.07, 6);
    rustStain(hull, rust * streaks * (0.15 + 1.1 * belowWeld * ramp(0.0, 0.04, plate.inset)));
    dust(hull, 0.25 * salt * rainStreaks(uv, 0.12, 7) * ramp(-0.5, 0.5, coats));
    return hull;
}
