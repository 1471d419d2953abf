// Rough-sawn pallet pine with knots, saw marks and splits, greying with age. Its grain is along u.
#pragma tile_size 1.2
#pragma relief 0.004
#include <layers.glsl>
#include <timber.glsl>
#include <wear.glsl>

uniform float age = 0.4;    // [0, 1] From fresh and yellow to grey and furrowed
uniform float knots = 0.3;  // [0, 1] How many knots
uniform float dirt = 0.55;  // [0, 1] Stains and scuffs
uniform float paint = 0.0;  // [0, 1] How much of a coat of paint is left; it takes the tint

const float kRing = 0.0075;    // metres
const float kSawFeed = 0.009;  // metres from one tooth mark to the next
const vec2 kHeartwood = vec2(1.2, 0.09);
const vec2 kBlotch = vec2(0.4, 0.15);
const float kSplitReach = 0.12;
const float kSplitWidth = 0.0022;

Surface surf(vec2 uv) {
    Timber timber = cutTimber(uv, kRing, 7.0, knots, 1);
    float heart = fbm(timber.flow, kHeartwood, 3, 0.6, 2);
    float blotch = fbm(uv, kBlotch, 6, 0.7, 3);
    // Late wood and heartwood are the darker, fresh or grey.
    float dark = saturate(0.15 + 0.65 * timber.late + 0.4 * heart);
    vec3 fresh = mix(srgb(186, 158, 116), srgb(140, 102, 64), dark);
    vec3 grey = mix(srgb(134, 128, 118), srgb(80, 73, 65), dark);
    vec3 colour = mix(fresh, grey, saturate(age * (1.1 + 0.7 * blotch)));
    vec3 resin = srgb(92, 60, 38);
    colour = mix(colour, resin * (1.5 - 1.2 * timber.late), 0.9 * timber.knot);
    Surface wood = dielectric(colour * (1.0 + 0.4 * timber.fibre), 0.84 - 0.1 * timber.late);

    // Weather eats the soft early wood and the saw's marks with it.
    float saw = grain(uv, vec2(kSawFeed, 0.25), 4) * (1.0 - 0.7 * age) * ramp(-0.4, 0.4, blotch);
    shade(wood, 1.0 + 0.16 * saw);
    wood.height += (0.03 + 0.12 * age) * timber.late + 0.08 * timber.fibre + 0.09 * saw;

    // Paint flakes off along the fibres, and splits open through it.
    float split = scratches(timber.flow, kSplitReach, kSplitWidth, 0.15 + 0.8 * age, 0.01, 5);
    float coat = patches(0.7 * timber.fibre - 0.7 * blotch, paint, 0.06);
    cover(wood, tintable(0.76 + 0.08 * timber.fibre, 0.6), coat);
    wood.height += 0.06 * coat;
    carve(wood, split, 0.3, 0.75);

    float scuffed = scuffs(uv.yx, 0.2, 0.1, 6);
    float soiled = ease(0.0, 0.9, blotch) + 0.8 * scuffed;
    vec3 grime = srgb(62, 54, 46);
    cover(wood, dielectric(grime, 0.85), 0.7 * dirt * soiled);
    return wood;
}
