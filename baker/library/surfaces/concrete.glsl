// A cast slab: broomed, worn to its stones in places, cracked and stained. It can be painted.
#pragma tile_size 2.4
#pragma relief 0.01
#include <cement.glsl>

uniform float wear = 0.45;   // [0, 1] How much aggregate shows
uniform float cracks = 0.3;  // [0, 1] How much of it has cracked
uniform float stains = 0.5;  // [0, 1] Water marks and grime
uniform float paint = 0.0;   // [0, 1] How much of a coat of paint is left; it takes the tint

const float kMottle = 0.8;  // metres
const float kWornPatch = 0.4;
const vec2 kBroomMark = vec2(0.3, 0.007);
const float kStone = 0.015;
const float kCrackSpacing = 1.2;
const float kDampPatch = 0.6;

Surface surf(vec2 uv) {
    float mottle = fbm(uv, kMottle, 6, 0.68, 1);
    Surface slab = cement(uv, mottle, 2);
    // Traffic wears off the marks of the broom, and then the skin over the stones.
    float erosion = fbm(uv, kWornPatch, 6, 0.72, 3);
    float worn = patches(erosion, 0.45 * wear, 0.22);
    float broom = fbm(warp(uv, 0.5, 0.012, 1, 4), kBroomMark, 2, 0.7, 5);
    broom *= (1.0 - worn) * ramp(-0.5, 0.4, mottle);
    slab.height += 0.045 * broom;
    shade(slab, 1.0 + 0.1 * broom);
    exposeAggregate(slab, uv, kStone, 0.08 + 0.7 * worn, 6);

    // Paint goes where the slab is worn or hollow.
    float proud = slab.height - 0.5;
    float coat = patches(-erosion + 1.5 * proud, paint, 0.03) * step(0.001, paint);
    cover(slab, tintable(0.8 + 0.08 * mottle + 0.9 * proud, 0.62), coat);
    slab.height += 0.03 * coat;

    // Only parts of the network have opened, and dirt gathers along those.
    float toCrack = toCracks(uv, kCrackSpacing, 7);
    float opened = patches(noise(uv, 0.9, 8), 0.7 * cracks, 0.25);
    soil(slab, 0.25 * opened * ease(0.04, 0.0, toCrack + 0.03 * erosion));
    float crack = stroke(toCrack, opened * (0.002 + 0.003 * worn));
    carve(slab, crack, 0.25, 0.7);
    float popOuts = specks(uv, 0.09, 0.008, 0.3 * wear, 9);
    carve(slab, popOuts, 0.22, 0.35);

    float damp = fbm(uv, kDampPatch, 6, 0.62, 10);
    float grime = blotches(uv, 0.25, 11);
    soil(slab, stains * (0.3 * tideMarks(damp, 0.22) + 0.5 * grime));
    return slab;
}
