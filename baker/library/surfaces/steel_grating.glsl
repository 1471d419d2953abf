// Open walkway grating: serrated bearing bars along u, and twisted cross rods. Alpha is coverage.
#pragma tile_size 0.6
#pragma relief 0.012
#pragma coverage 1
#include <paint.glsl>

uniform float rust = 0.3;  // [0, 1] Starting at the welds
uniform float dirt = 0.5;  // [0, 1] On the bars' sides

const vec2 kSpacing = vec2(0.1, 0.033);  // metres
const float kBarTop = 0.006;
// Wider than its top, because a deep bar is nearly always seen with one of its sides.
const float kBarSeen = 0.017;
const float kRod = 0.008;

Surface surf(vec2 uv) {
    vec2 offset = toGrid(uv, kSpacing);
    float top = inside(abs(offset.y) - 0.5 * kBarTop);
    float rod = dome(2.0 * offset.x / kRod);
    float twist = sin(kTurn * (uv.y * cellsOf(0.011) + offset.x / kRod));
    float notch = ease(0.002, 0.001, abs(toLines(uv.x, 0.0125)));

    float patina = fbm(uv, 0.15, 6, 0.75, 1);
    Surface grating = metal(vec3(0.36, 0.37, 0.38) * (1.0 + 0.4 * patina), 0.48 + 0.15 * patina);
    float side = (1.0 - top) * (1.0 - saturate(4.0 * rod));
    float bar = 0.8 - 0.08 * notch * top - 0.5 * ramp(0.5 * kBarTop, 0.5 * kBarSeen, abs(offset.y));
    grating.height = max(bar, rod * (0.78 + 0.07 * twist));
    float weld = ease(0.012, 0.002, length(offset));
    cover(grating, oxide(0.55), patches(patina + 0.5 * weld, 0.4 * rust, 0.25));
    soil(grating, dirt * side * (1.0 + patina));
    carve(grating, side, 0.0, 0.55);
    grating.tint = inside(min(abs(offset.y) - 0.5 * kBarSeen, abs(offset.x) - 0.5 * kRod));
    return grating;
}
