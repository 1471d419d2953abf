// Moulded plastic with an etched grain, flow lines, ejector marks and whitened scratches.
#pragma tile_size 0.6
#pragma relief 0.001
#include <layers.glsl>
#include <wear.glsl>

uniform float wear = 0.45;  // [0, 1] Scratches and fading
uniform float dirt = 0.35;  // [0, 1] Grime, held by the grain

const float kEtch = 0.0022;  // metres
const float kEjectorRadius = 0.007;
const vec2 kEjectorSpacing = vec2(0.3);
const float kFadedPatch = 0.25;

Surface surf(vec2 uv) {
    Voronoi pebble = voronoi(uv, kEtch, 1);
    float etch = (ease(0.0, 0.3, pebble.border) - 0.5) * resolved(kEtch);
    float flow = sin(26.0 * fbm(uv, 0.3, 2, 0.35, 2));
    Block pin = blocks(uv, kEjectorSpacing, 0.5, 3);
    float ejector = inside(length(pin.offset) - kEjectorRadius);
    etch *= 1.0 - ejector;
    Surface plastic = tintable(0.86 + 0.025 * flow + 0.1 * etch, 0.44);
    plastic.roughness -= 0.1 * etch + 0.12 * ejector;
    float sinkMarks = noise(uv, 0.15, 4);
    plastic.height += 0.12 * etch - 0.3 * ejector + 0.25 * sinkMarks;

    // Sunlight pales it and makes it brittle, so it scratches most where it has faded.
    float sun = fbm(uv, kFadedPatch, 5, 0.65, 5);
    float cuts = scratches(uv, 0.1, 0.0012, 1.3 * wear, 0.9, 6);
    float hairlines = scratches(uv, 0.025, 0.0006, wear * (1.0 + 2.0 * sun), 1.0, 7);
    cuts = max(cuts, hairlines);
    chalk(plastic, 0.6 * cuts + 0.2 * wear * ease(-0.3, 0.7, sun));
    float scuffed = scuffs(uv, 0.1, 0.2 * wear, 8);
    soil(plastic, 0.4 * scuffed);
    plastic.height -= 0.1 * cuts;
    soil(plastic, dirt * blotches(uv, 0.1, 9) * (1.0 - etch));
    return plastic;
}
