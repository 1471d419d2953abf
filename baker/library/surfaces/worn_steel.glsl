// Hot-rolled steel whose blue-black mill scale has been rubbed and scratched bright by use.
#pragma tile_size 0.9
#pragma relief 0.002
#include <paint.glsl>

uniform float polish = 0.55;  // [0, 1] How much of the mill scale has gone
uniform float rust = 0.3;     // [0, 1] Freckles of rust
uniform float grease = 0.4;   // [0, 1] Dark films of oil

Surface surf(vec2 uv) {
    float rubbing = fbm(uv, vec2(0.3, 0.2), 7, 0.82, 1);
    float rolled = fbm(uv, vec2(0.2, 0.004), 3, 0.8, 2);
    float tooth = grain(uv, 0.0025, 3);
    Surface steel = metal(vec3(0.13, 0.137, 0.15) * (1.0 + 0.15 * rolled + 0.3 * tooth), 0.56);
    float bare = patches(0.8 * rubbing + 0.1 * rolled + 0.3 * tooth, polish, 0.75);
    cover(steel, metal(vec3(0.34, 0.335, 0.33) * (1.0 + 0.08 * rolled), 0.38 + 0.05 * rolled), bare);
    steel.height += 0.008 * rolled + 0.02 * tooth * (1.0 - bare) + 0.2 * noise(uv, 0.12, 4);

    float cuts = scratches(uv, 0.14, 0.0016, 0.9, 0.8, 5);
    cuts = max(cuts, scratches(uv, 0.035, 0.0009, 0.8, 1.0, 6));
    cuts = max(cuts, 0.5 * scuffs(diagonal(uv), 0.14, 0.12, 7));
    cover(steel, metal(vec3(0.56), 0.3), cuts * (0.25 + 0.6 * polish));
    steel.height -= 0.06 * cuts;
    carve(steel, specks(uv, 0.03, 0.0025, 0.3, 8), 0.18, 0.35);

    float damp = blotches(uv, 0.22, 9);
    rustStain(steel, 0.9 * rust * damp * (1.0 - 0.6 * bare));
    cover(steel, oxide(0.55 + tooth), specks(uv, 0.007, 0.0018, 2.0 * rust * damp, 10));
    cover(steel, metal(vec3(0.09, 0.08, 0.065), 0.3), 0.7 * grease * blotches(uv, 0.15, 11));
    return steel;
}
