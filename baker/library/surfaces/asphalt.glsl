// Worn asphalt: crushed stone standing out of the bitumen, with ravelled patches and cracks.
#pragma tile_size 3
#pragma relief 0.012
#include <layers.glsl>
#include <wear.glsl>

uniform float age = 0.55;      // [0, 1] From black and closed to grey with bare stones
uniform float cracks = 0.4;    // [0, 1] How much of it has cracked
uniform float stains = 0.4;    // [0, 1] Drips of oil
uniform float stone = 0.016;   // [0.005, 0.05] Metres between the larger stones

const float kBleachedPatch = 1.0;  // metres
const float kRavelledPatch = 0.3;
const float kGrit = 0.02;
const float kCrackSpacing = 1.0;
const float kDrip = 0.11;

// Lays one grade of stone over the surface. `exposed` is the share that the binder has left.
void addStones(inout Surface road, vec2 uv, float size, float exposed, float rise, int layer) {
    Voronoi chip = voronoi(uv, size, layer);
    float outline = max(0.05 + 0.1 * chip.random.y - chip.border, chip.f1 - 0.55);
    float body = inside(outline * size) * resolved(size);
    float bare = ramp(0.0, 0.3, exposed - chip.random.x);
    float paleness = chip.random.z * chip.random.z * chip.random.z;
    vec3 rock = mix(srgb(76, 76, 78), srgb(126, 123, 117), paleness);
    cover(road, dielectric(rock, 0.62 + 0.2 * chip.random.w), 0.9 * body * bare);
    float facet = dot(chip.offset, chip.random.yw - 0.5);
    road.height += rise * body * (0.5 + 0.5 * bare + facet);
    road.occlusion *= 1.0 - 0.2 * (1.0 - body) * exposed;
}

void addCracks(inout Surface road, vec2 uv, float grit) {
    float away = toCracks(uv, kCrackSpacing, 20);
    float opened = patches(noise(uv, 1.1, 21), 0.7 * cracks, 0.3);
    float grimy = ease(0.05, 0.0, away + 0.02 * grit);
    shade(road, 1.0 - 0.22 * opened * grimy);
    float sunken = ease(0.025, 0.0, away);
    road.height -= 0.12 * opened * sunken;
    float width = opened * max(0.005 + 0.008 * grit, 0.0);
    carve(road, stroke(away, width), 0.3, 0.7);
}

Surface surf(vec2 uv) {
    float bleaching = fbm(uv, kBleachedPatch, 5, 0.68, 1);
    float ravelling = fbm(uv, kRavelledPatch, 4, 0.7, 2);
    float grit = fbm(uv, kGrit, 3, 0.85, 3);

    vec3 bitumen = srgb(42, 42, 44);
    vec3 bleached = srgb(82, 81, 80);
    vec3 binder = mix(bitumen, bleached, saturate(age + 0.25 * bleaching));
    Surface road = dielectric(binder * (1.0 + 0.4 * grit), 0.86 + 0.08 * grit);
    road.height += 0.12 * bleaching + 0.06 * grit - 0.05 * ravelling;
    // As the binder goes the stones stand out, and then come loose.
    float exposed = saturate(0.15 + 0.8 * age + 0.45 * ravelling);
    addStones(road, uv, 0.5 * stone, exposed, 0.06, 4);
    addStones(road, uv, stone, 0.8 * exposed, 0.12, 5);
    float sockets = specks(uv, 0.035, 0.005, 0.25 + 0.6 * ravelling, 6);
    carve(road, sockets, 0.22, 0.55);
    shade(road, 1.0 + 0.2 * bleaching);
    addCracks(road, uv, grit);

    float drips = patches(noise(uv, kDrip, 7) - 0.8 * bleaching + 0.3 * grit, 0.03 * stains, 0.2);
    vec3 oil = srgb(36, 35, 35);
    cover(road, dielectric(oil, 0.6), 0.6 * drips);
    return road;
}
