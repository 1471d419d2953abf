// Two-by-two carbon twill under a clear coat.
#pragma tile_size 0.12
#pragma relief 0.0003
#include <layers.glsl>
#include <wear.glsl>
#include <weave.glsl>

uniform float tow = 0.003;  // [0.001, 0.02] Metres across a bundle of fibres
uniform float wear = 0.3;   // [0, 1] Scratches and haze in the coat

Surface surf(vec2 uv) {
    vec2 draped = warp(uv, 0.04, 0.0005, 1, 1);
    Thread bundle = weave(draped, tow, vec2(1.25), 2.0, 2);
    float fibre = fibres(draped, bundle, 0.08 * tow, 3);
    // Fibres shine across their length, so the two directions never look alike.
    float sheen = mix(0.35, 1.0, bundle.weft) * square(bundle.height);
    sheen *= (0.85 + 0.3 * bundle.random) * (1.0 + fibre);
    Surface carbon = dielectric(vec3(0.95, 1.0, 1.08) * (0.012 + 0.06 * sheen), 0.24);
    carbon.roughness += 0.08 * bundle.weft;
    carbon.height += 0.15 * bundle.height + 0.015 * fibre;

    float haze = blotches(uv, 0.04, 4);
    float cuts = scratches(uv, 0.02, 0.00015, wear, 1.0, 5);
    chalk(carbon, 0.5 * cuts + 0.08 * wear * haze);
    carbon.roughness += 0.3 * wear * haze;
    return carbon;
}
