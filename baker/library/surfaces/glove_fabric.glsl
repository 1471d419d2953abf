// A stretch knit: wales of V-shaped loops along v, pilled and dusty where it rubs.
#pragma tile_size 0.12
#pragma relief 0.001
#include <layers.glsl>
#include <wear.glsl>

uniform float wale = 0.002;  // [0.0005, 0.01] Metres across a column of loops
uniform float wear = 0.45;   // [0, 1] Pilling and dust

Surface surf(vec2 uv) {
    vec2 cells = cellsOf(wale * vec2(1.0, 0.7));
    vec2 point = warp(uv, 0.025, 0.0006, 2, 1) * cells;
    float fromMiddle = abs(2.0 * fract(point.x) - 1.0);
    float course = point.y + 0.9 * fromMiddle;
    float leg = dome(2.0 * fract(course) - 1.0) * dome(2.1 * fromMiddle - 1.0);
    leg = mix(0.6, leg, resolved(0.4 * wale));
    float heather = hash(floor(vec2(2.0 * point.x, course)), cells * vec2(2.0, 1.0), 2) - 0.5;
    float yarn = noise(uv, vec2(0.03, wale), 3);
    float fuzz = grain(uv, 0.0003, 4);

    Surface knit = tintable(0.86 + 0.16 * heather + 0.14 * yarn + 0.16 * fuzz, 0.9);
    knit.height = 0.7 + 0.03 * fuzz + 0.2 * noise(uv, vec2(0.04, 0.015), 5);
    carve(knit, 1.0 - leg, 0.4, 0.5);

    float rubbed = blotches(uv, 0.04, 6);
    float pills = specks(uv, 0.004, 0.0006, wear * rubbed, 7);
    chalk(knit, 0.3 * pills + 0.25 * scratches(uv, 0.003, 0.00008, wear, 1.0, 8));
    knit.height += 0.25 * pills;
    dust(knit, 0.2 * wear * rubbed * leg);
    return knit;
}
