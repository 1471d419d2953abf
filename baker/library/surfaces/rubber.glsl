// Weathered sheet rubber, as on fenders and seals: ozone cracks, waxy bloom and scrapes.
#pragma tile_size 0.5
#pragma relief 0.002
#include <layers.glsl>
#include <wear.glsl>

uniform float age = 0.45;  // [0, 1] Cracks and grey bloom

Surface surf(vec2 uv) {
    float exposure = fbm(uv, 0.17, 6, 0.68, 1);
    float matt = grain(uv, 0.0025, 2);
    Surface rubber = dielectric(srgb(38, 38, 39) * (1.0 + 0.25 * matt), 0.68 + 0.12 * exposure);
    rubber.height += 0.02 * matt + 0.03 * noise(uv, vec2(0.25, 0.006), 3) + 0.15 * exposure;
    dust(rubber, age * (0.12 * ease(-0.2, 0.8, exposure) + 0.2 * scuffs(uv, 0.14, 0.15, 4)));

    // Ozone opens short cracks, all across the direction of strain.
    float perished = age * ease(-0.3, 0.4, exposure);
    vec2 strained = warp(uv, 0.008, 0.0008, 2, 5);
    carve(rubber, scratches(strained.yx, 0.012, 0.0018 * perished, 0.9, 0.12, 6), 0.3, 0.7);
    carve(rubber, scratches(strained, 0.08, 0.002, 0.4 * age, 0.6, 7), 0.25, 0.3);
    return rubber;
}
