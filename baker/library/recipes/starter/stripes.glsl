// Painted chevrons, chipped down to the steel.
//
// A surface is one function, from a point of the tile to what is there. Each uniform is a key of
// the recipe, with its range and help in the comment beside it.
#pragma tile_size 1.0  // the metres that one repeat covers
#pragma relief 0.003   // the metres from height 0 to height 1
#include <paint.glsl>

uniform vec3 colour = vec3(0.7, 0.05, 0.02);  // [colour] Of every other stripe
uniform float stripe = 0.25;                  // [0.05, 0.5] Metres across one stripe
uniform float wear = 0.3;                     // [0, 1] Chips and scrapes

Surface surf(vec2 uv) {
    float zigzag = uv.x + abs(uv.y - 0.5);
    float band = inside(abs(toLines(zigzag, 2.0 * stripe)) - 0.5 * stripe);
    Surface paint = dielectric(mix(vec3(0.7), colour, band), 0.45);
    applyFailure(paint, failPaint(uv, wear, 0.15, 1), srgb(120, 70, 50), 0.4, 0.1);
    soil(paint, 0.4 * blotches(uv, 0.3, 2));
    return paint;
}
