// Hot-rolled steel whose blue-black mill scale has been rubbed and scratched bright by use.
#pragma tile_size 0.9
#pragma relief 0.002
#include <paint.glsl>

uniform float polish = 0.55;  // [0, 1] How much of the mill scale has gone
uniform float rust = 0.3;     // [0, 1] Freckles of rust
uniform float grease = 0.4;   // [0, 1] Dark films of oil

const vec3 kMillScale = vec3(0.13, 0.137, 0.15);
const vec3 kRubbed = vec3(0.34, 0.335, 0.33);
const vec3 kFreshCut = vec3(0.56);
const vec3 kGrease = vec3(0.09, 0.08, 0.065);

const vec2 kRubbedPatch = vec2(0.3, 0.2);  // metres
const vec2 kRollMark = vec2(0.2, 0.004);
const float kTooth = 0.0025;
const float kScrapeReach = 0.14;
const float kDampPatch = 0.22;

// What was dragged across it leaves long gouges, short nicks and slanting scuffs.
float scrapes(vec2 uv) {
    float gouges = scratches(uv, kScrapeReach, 0.0016, 0.9, 0.8, 5);
    float nicks = scratches(uv, 0.25 * kScrapeReach, 0.0009, 0.8, 1.0, 6);
    float scuffed = scuffs(diagonal(uv), kScrapeReach, 0.12, 7);
    return max(max(gouges, nicks), 0.5 * scuffed);
}

Surface surf(vec2 uv) {
    float rubbing = fbm(uv, kRubbedPatch, 7, 0.82, 1);
    float rolled = fbm(uv, kRollMark, 3, 0.8, 2);
    float tooth = grain(uv, kTooth, 3);
    float waviness = noise(uv, 0.12, 4);
    Surface steel = metal(kMillScale * (1.0 + 0.15 * rolled + 0.3 * tooth), 0.56);

    // The scale rubs off its high spots first, and leaves the steel smooth.
    float bare = patches(0.8 * rubbing + 0.1 * rolled + 0.3 * tooth, polish, 0.75);
    cover(steel, metal(kRubbed * (1.0 + 0.08 * rolled), 0.38 + 0.05 * rolled), bare);
    steel.height += 0.008 * rolled + 0.02 * tooth * (1.0 - bare) + 0.2 * waviness;

    float cuts = scrapes(uv);
    cover(steel, metal(kFreshCut, 0.3), cuts * (0.25 + 0.6 * polish));
    steel.height -= 0.06 * cuts;
    float pits = specks(uv, 0.03, 0.0025, 0.3, 8);
    carve(steel, pits, 0.18, 0.35);

    // Rust starts where it stays damp, and stains least where it is rubbed.
    float damp = blotches(uv, kDampPatch, 9);
    float freckles = specks(uv, 0.007, 0.0018, 2.0 * rust * damp, 10);
    rustStain(steel, 0.9 * rust * damp * (1.0 - 0.6 * bare));
    cover(steel, oxide(0.55 + tooth), freckles);
    float film = blotches(uv, 0.15, 11);
    cover(steel, metal(kGrease, 0.3), 0.7 * grease * film);
    return steel;
}
