#pragma tile_size 1.2
#pragma relief 0.006
#include <layers.glsl>
#include <wear.glsl>
#include "grout.glsl"

uniform float groutWidth = 0.005;           // [0.001, 0.02] Metres
uniform vec3 glaze = vec3(0.1, 0.3, 0.25);  // [colour] The tiles

Surface surf(vec2 uv) {
    Block tile = blocks(uv, vec2(0.2, 0.1), 0.5, 1);
    Surface wall = dielectric(glaze * (0.8 + 0.4 * tile.random.x), 0.15);
    float joint = inside(tile.inset - 0.5 * groutWidth);
    cover(wall, grout(), joint);
    carve(wall, joint, 0.3, 0.2);
    soil(wall, 0.4 * rainStreaks(uv, 0.03, 2));
    return wall;
}
