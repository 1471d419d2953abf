// Lapped sheets of corrugated iron, rusting from their screws and ends. The ribs run along v.
#pragma tile_size 3
#pragma relief 0.03
#pragma detail 0.5
#include <paint.glsl>

uniform float pitch = 0.075;  // [0.03, 0.5] Metres from rib to rib
uniform float ribs = 1.0;     // [0, 1] Their depth; 0 suits a mesh that has its own
uniform float rust = 0.5;     // [0, 1] How much of the coating has gone
uniform float dirt = 0.5;     // [0, 1] What has settled in the valleys

const vec2 kSheet = vec2(0.75, 1.5);  // metres
const float kPurlinSpacing = 0.75;
const float kScrewRadius = 0.009;

Surface surf(vec2 uv) {
    Block sheet = blocks(uv + vec2(2.0 / cellsOf(pitch), 0.0), kSheet, 0.0, 1);
    float rib = ribs * cos(kTurn * uv.x * cellsOf(pitch));
    float valley = 0.5 - 0.5 * rib;
    float patina = fbm(uv, vec2(0.15, 0.5), 6, 0.75, 2);
    Surface roof = tintable(0.66 + 0.18 * sheet.random.x + 0.12 * patina, 0.5 + 0.15 * patina);
    float down = 0.5 + sheet.offset.y / kSheet.y;
    roof.height += 0.3 * rib + 0.1 * down + 0.04 * noise(uv, 0.4, 3);
    roof.occlusion = 1.0 - 0.25 * valley;

    float streaks = rainStreaks(uv, 0.02, 4);
    float flake = fbm(uv, 0.03, 4, 0.75, 5);
    float decay = 0.6 * patina + 0.35 * flake + 0.55 * down * down * down + 0.1 * valley +
                  0.5 * sheet.random.y - 0.45;
    rustStain(roof, 0.8 * patches(decay + 0.4 * streaks, 0.5 * rust, 0.4));
    cover(roof, oxide(0.65 + 0.7 * flake), patches(decay, 0.15 * rust, 0.12));

    Block fixing = blocks(uv - vec2(0.5 / cellsOf(3.0 * pitch), 0.0),
                          vec2(3.0 * pitch, kPurlinSpacing), 0.0, 6);
    rustStain(roof, 1.8 * rust * fixing.random.x * dribble(fixing.offset, 0.04, 0.36));
    float screw = inside(length(fixing.offset) - kScrewRadius);
    cover(roof, oxide(0.5 + fixing.random.y), screw);
    roof.height += 0.12 * screw;

    carve(roof, stroke(sheet.inset, 0.006), 0.0, 0.6);
    soil(roof, dirt * (valley * valley * (0.4 + streaks) + 0.5 * ease(0.06, 0.0, down)));
    return roof;
}
