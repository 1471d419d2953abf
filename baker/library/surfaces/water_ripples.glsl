// Harbour water: trains of wind ripples with sharp crests, and the rings of raindrops.
#pragma tile_size 4
#pragma relief 0.12
#pragma detail 0.5
#include <cells.glsl>
#include <layers.glsl>

uniform float wind = 0.6;  // [0, 1] The height of the ripples
uniform float rain = 0.3;  // [0, 1] How many rings

const int kTrains = 20;

// Whole numbers of waves along each side keep a train tiling. Shorter ones are lower.
float ripples(vec2 uv) {
    float sum = 0.0;
    for (int train = 0; train < kTrains; ++train) {
        vec4 random = hash4(vec2(train, 0), vec2(kTrains), 1);
        float waves = 3.0 + 0.085 * float(train * train);
        vec2 heading = round(waves * normalize(vec2(2.4 * (random.x - 0.5), 1.0)));
        float swell = 0.5 + 0.5 * sin(kTurn * (dot(heading, uv) + random.y));
        sum += (swell * swell - 0.375) / waves;
    }
    return sum;
}

Surface surf(vec2 uv) {
    float gusts = fbm(uv, 1.3, 2, 0.5, 2);
    float chop = ripples(warp(uv, 0.8, 0.09, 2, 3)) * (1.0 + 0.5 * gusts);
    Voronoi drop = voronoi(uv, 0.3, 4);
    float fromRing = drop.f1 - 0.1 - 0.3 * drop.random.x;
    float ring = cos(55.0 * fromRing) * ease(0.14, 0.0, abs(fromRing));
    ring *= ease(0.0, 0.1, drop.border) * step(drop.random.y, rain) * resolved(0.03);

    Surface water = dielectric(srgb(20, 40, 44) * (1.0 + 0.5 * chop), 0.07 + 0.04 * gusts);
    water.height += 0.7 * wind * chop + 0.015 * ring;
    return water;
}
