// Dried brine: plates whose edges have pushed each other up, with blown dust in their hollows.
#pragma tile_size 4.0
#pragma relief 0.07
#include <layers.glsl>
#include <wear.glsl>

uniform float plate = 0.8;  // [0.2, 2] Metres across
uniform float dirt = 0.4;   // [0, 1] How much dust has settled

Surface surf(vec2 uv) {
    float crystals = fbm(uv, 0.03, 3, 0.85, 1);
    float blisters = fbm(uv, 0.2, 4, 0.6, 2);
    float drift = fbm(uv, 1.3, 5, 0.62, 3);
    Voronoi plates = voronoi(warp(uv, 0.25, 0.03, 3, 4), plate, 5);
    float toEdge = plates.border * plate;
    float vigour = ease(-0.7, 0.4, noise(uv, 0.7, 6));
    float ridge = vigour * square(ramp(0.07 + 0.04 * blisters, 0.0, toEdge));

    Surface crust = dielectric(srgb(222, 217, 208) * (1.0 + 0.07 * crystals), 0.72);
    crust.height = 0.3 + 0.1 * blisters + 0.035 * crystals + ridge * (0.42 + 0.25 * crystals);
    crust.height += 0.12 * dot(plates.offset, plates.random.xy - 0.5);
    float hollow = drift - 0.6 * blisters + 0.5 * (plates.random.z - 0.5) + 0.25 * crystals;
    float dusty = dirt * ease(-0.6, 0.9, hollow) * (1.0 - ridge);
    cover(crust, dielectric(srgb(176, 156, 132), 0.92), dusty);
    shade(crust, 1.0 + 0.1 * ridge);
    carve(crust, stroke(toEdge, 0.012 * vigour * ramp(-0.3, 0.3, blisters)), 0.25, 0.45);
    carve(crust, specks(uv, 0.11, 0.012, 0.25 * dirt, 7), -0.1, 0.4);
    return crust;
}
