// Coil-coated steel cladding with shallow ribs along v, rows of screws, and grime below each lap.
#pragma tile_size 3
#pragma relief 0.03
#include <paint.glsl>

uniform float ribs = 1.0;  // [0, 1] Their depth; 0 suits a mesh that has its own
uniform float rust = 0.4;  // [0, 1] At the cut ends and the screws
uniform float dirt = 0.5;  // [0, 1] Rain streaks

const vec2 kSheet = vec2(1.0, 3.0);  // metres
const float kRibSpacing = 0.25;
const float kRailSpacing = 1.0;
const float kRibCrest = 0.016;  // these two are from a rib's middle
const float kRibFoot = 0.04;
const float kScrewRadius = 0.01;

Surface surf(vec2 uv) {
    // Sheets lap on a rib, but not the one at the edge, where that would pass for a seam.
    Block sheet = blocks(uv + vec2(1.0 / cellsOf(kRibSpacing), 0.0), kSheet, 0.0, 1);
    float bleach = fbm(uv, vec2(0.6, 1.5), 6, 0.65, 2);
    Surface wall = tintable(0.8 + 0.1 * sheet.random.x + 0.06 * bleach, 0.46 + 0.1 * bleach);
    chalk(wall, 0.2 * sheet.random.y * ease(-0.6, 0.6, bleach));

    float toRib = abs(toLines(uv.x, kRibSpacing));
    float stiffener = ease(0.012, 0.0, abs(toRib - kRibSpacing / 3.0));
    float oilCanning = noise(uv, vec2(0.25, 0.7), 3);
    wall.height = 0.2 + ribs * (0.65 * ramp(kRibFoot, kRibCrest, toRib) + 0.04 * stiffener);
    wall.height += 0.05 * oilCanning;
    float foot = ribs * ease(0.025, 0.0, abs(toRib - 0.042));
    wall.occlusion = 1.0 - 0.3 * foot;

    // The cut end has no coating, so it rusts, and stains the top of the sheet below.
    float flake = fbm(uv, 0.03, 4, 0.72, 4);
    float streaks = rainStreaks(uv, 0.03, 5);
    float down = 0.5 + sheet.offset.y / kSheet.y;
    float cutEnd = ramp(0.95, 1.0, down) + 0.6 * flake + 0.5 * oilCanning;
    rustStain(wall, rust * ease(0.3, 1.0, cutEnd) * ramp(0.9, 0.95, down));
    rustStain(wall, 1.4 * rust * streaks * ease(0.3, 0.0, down));
    float rustedThrough = ramp(0.0, 0.1, cutEnd - 1.3 + rust) * ramp(0.93, 0.96, down);
    cover(wall, oxide(0.5 + flake), rustedThrough);

    Block fixing = blocks(uv, vec2(kRibSpacing, kRailSpacing), 0.0, 6);
    float run = dribble(fixing.offset, 0.026, 0.1 + 0.38 * fixing.random.y);
    soil(wall, 0.5 * dirt * run);
    rustStain(wall, 2.0 * rust * square(fixing.random.x) * run);
    float screw = dome(length(fixing.offset) / kScrewRadius);
    cover(wall, metal(vec3(0.25), 0.55), 2.0 * screw);
    wall.height += 0.15 * screw;

    float hairlines = scratches(uv, 0.3, 0.002, 0.25, 0.4, 7);
    chalk(wall, 0.5 * hairlines);
    float lap = stroke(sheet.inset, 0.005);
    carve(wall, lap, 0.05, 0.55);
    soil(wall, dirt * (streaks * (1.0 - 0.6 * down) + 0.35 * foot + 0.4 * blotches(uv, 0.6, 8)));
    return wall;
}
