// Clean float glass with a faint roller wave, wiper arcs and hairlines. Alpha is coverage.
#pragma tile_size 1
#pragma relief 0.001
#pragma detail 0.5
#pragma coverage 1
#include <layers.glsl>
#include <wear.glsl>

uniform float opacity = 0.22;  // [0, 1] Of the clean pane
uniform float smears = 0.4;    // [0, 1] What the cloth left

const float kRollerWave = 0.33;  // metres
const float kWipeSpacing = 0.4;

Surface surf(vec2 uv) {
    vec3 bottleGreen = srgb(44, 60, 58);
    Surface pane = dielectric(bottleGreen, 0.04);
    float rollerWave = sin(kTurn * uv.y * cellsOf(kRollerWave));
    pane.height += 0.08 * rollerWave + 0.15 * noise(uv, 0.35, 1);

    // The cloth went round in circles, and left a film in arcs about each centre.
    Voronoi wipe = voronoi(uv, kWipeSpacing, 2);
    float arcs = noise(vec2(kWipeSpacing * wipe.f1, wipe.random.x), vec2(0.006, 0.1), 3);
    float film = smears * ease(-0.2, 0.7, arcs) * ease(0.0, 0.25, wipe.border);
    film *= 0.25 + blotches(uv, 0.3, 4);
    float hairlines = scratches(uv, 0.14, 0.0006, 0.3, 1.0, 5);
    float spots = specks(uv, 0.03, 0.0014, 0.4 * smears, 6);
    float marks = 0.5 * film + 0.35 * hairlines + 0.4 * spots;
    vec3 haze = srgb(170, 174, 170);
    cover(pane, dielectric(haze, 0.45), marks);
    pane.tint = mix(opacity, 1.0, 0.5 * marks);
    return pane;
}
