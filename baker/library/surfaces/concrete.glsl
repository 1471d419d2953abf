// A cast slab: broomed, worn to its stones in places, cracked and stained. It can be painted.
#pragma tile_size 2.4
#pragma relief 0.01
#include <cement.glsl>

uniform float wear = 0.45;   // [0, 1] How much aggregate shows
uniform float cracks = 0.3;  // [0, 1] How much of it has cracked
uniform float stains = 0.5;  // [0, 1] Water marks and grime
uniform float paint = 0.0;   // [0, 1] How much of a coat of paint is left; it takes the tint

Surface surf(vec2 uv) {
    float mottle = fbm(uv, 0.8, 6, 0.68, 1);
    Surface slab = cement(uv, mottle, 2);
    float erosion = fbm(uv, 0.4, 6, 0.72, 3);
    float worn = patches(erosion, 0.45 * wear, 0.22);
    float broom = fbm(warp(uv, 0.5, 0.012, 1, 4), vec2(0.3, 0.007), 2, 0.7, 5);
    broom *= (1.0 - worn) * ramp(-0.5, 0.4, mottle);
    slab.height += 0.045 * broom;
    shade(slab, 1.0 + 0.1 * broom);
    exposeAggregate(slab, uv, 0.015, 0.08 + 0.7 * worn, 6);

    float coat = patches(-erosion + 1.5 * (slab.height - 0.5), paint, 0.03) * step(0.001, paint);
    cover(slab, tintable(0.8 + 0.08 * mottle + 0.9 * (slab.height - 0.5), 0.62), coat);
    slab.height += 0.03 * coat;

    float toCrack = toCracks(uv, 1.2, 7);
    float opened = patches(noise(uv, 0.9, 8), 0.7 * cracks, 0.25);
    soil(slab, 0.25 * opened * ease(0.04, 0.0, toCrack + 0.03 * erosion));
    carve(slab, stroke(toCrack, opened * (0.002 + 0.003 * worn)), 0.25, 0.7);
    carve(slab, specks(uv, 0.09, 0.008, 0.3 * wear, 9), 0.22, 0.35);

    float damp = fbm(uv, 0.6, 6, 0.62, 10);
    soil(slab, stains * (0.3 * tideMarks(damp, 0.22) + 0.5 * blotches(uv, 0.25, 11)));
    return slab;
}
