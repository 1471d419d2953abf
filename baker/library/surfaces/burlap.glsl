// Jute sacking: a loose plain weave of uneven, hairy yarn, stained with earth.
#pragma tile_size 0.4
#pragma relief 0.003
#include <layers.glsl>
#include <wear.glsl>
#include <weave.glsl>

uniform float pitch = 0.004;  // [0.001, 0.02] Metres from thread to thread
uniform float dirt = 0.5;     // [0, 1] Earth and damp

const float kSlubLength = 9.0;  // in threads
const float kSag = 0.07;        // metres
const float kHairReach = 0.012;
const float kStain = 0.14;

Surface surf(vec2 uv) {
    // The threads wander, and each swells and thins along its length.
    vec2 slack = warp(warp(uv, 0.1, 0.004, 1, 1), 3.0 * pitch, 0.22 * pitch, 1, 2);
    vec2 slub = pitch * vec2(1.0, kSlubLength);
    vec2 slubs = vec2(noise(slack, slub, 3), noise(slack, slub.yx, 4));
    vec2 fullness = clamp(0.76 + 0.35 * slubs, 0.35, 1.0);
    Thread thread = weave(slack, pitch, fullness, 1.0, 5);
    float fibre = fibres(slack, thread, 0.2 * pitch, 6);
    vec3 jute = mix(srgb(140, 112, 72), srgb(190, 166, 122), thread.random);
    Surface cloth = dielectric(jute * (0.6 + 0.5 * thread.height + 0.3 * fibre), 0.95);
    cloth.height = 0.2 + 0.45 * thread.height + 0.04 * fibre + 0.2 * noise(uv, kSag, 7);
    carve(cloth, 1.0 - thread.body, 0.0, 0.65);

    float hairs = scratches(uv, kHairReach, 0.0003, 0.8, 1.0, 8);
    vec3 paleJute = srgb(200, 180, 140);
    cover(cloth, dielectric(paleJute, 0.9), 0.7 * hairs);
    soil(cloth, dirt * blotches(uv, kStain, 9));
    return cloth;
}
