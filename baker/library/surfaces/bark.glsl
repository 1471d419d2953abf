// Bark in ridges and plates that run along v, with lichen. A plant tints all of it.
#pragma tile_size 0.6
#pragma relief 0.014
#pragma detail 0.5
#include <layers.glsl>
#include <noise.glsl>

uniform float ridge = 0.032;  // [0.01, 0.2] Metres from one furrow to the next
uniform float furrows = 0.8;  // [0, 1] From smooth to deeply cracked
uniform float lichen = 0.15;  // [0, 1] The share that it covers

Surface surf(vec2 uv) {
    vec2 flow = warp(uv, 0.1, 0.008, 3, 1);
    // Furrows are where a long noise crosses zero, so they part and meet again.
    float wide = abs(fbm(flow, vec2(1.6, 9.0) * ridge, 2, 0.4, 2));
    float fine = abs(noise(flow, vec2(0.5, 4.0) * ridge, 3));
    float plate = ease(0.0, 0.3, wide);
    float split = ramp(0.05, 0.0, abs(noise(flow, vec2(2.5, 1.6) * ridge, 4))) * plate;
    float flakes = fbm(flow, vec2(0.012, 0.03), 3, 0.7, 5);

    vec3 colour = mix(srgb(138, 124, 108), srgb(186, 180, 170), saturate(0.6 * plate + 0.6 * flakes));
    Surface bark = dielectric(colour * (1.0 + 0.3 * fbm(uv, vec2(0.15, 0.3), 3, 0.6, 6)), 0.9);
    bark.height = 0.8 + 0.1 * flakes;
    carve(bark, furrows * square(1.0 - plate), 0.6, 0.62);
    carve(bark, ramp(0.1, 0.0, fine), 0.1, 0.25);
    carve(bark, furrows * split, 0.12, 0.3);
    cover(bark, dielectric(srgb(186, 194, 166), 0.95),
          0.7 * plate * patches(fbm(uv, 0.12, 5, 0.75, 7), lichen, 0.08));
    return bark;
}
