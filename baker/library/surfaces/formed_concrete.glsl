// A wall cast against shuttering, with panel joints, tie holes, blowholes and runs of lime.
#pragma tile_size 2.4
#pragma relief 0.02
#include <cement.glsl>
#include <paint.glsl>

uniform float stains = 0.55;    // [0, 1] Rain streaks, lime and rust
uniform float honeycomb = 0.4;  // [0, 1] Where the mix did not fill the form

const vec2 kPanel = vec2(2.4, 1.2);  // metres
const vec2 kTieSpacing = vec2(0.8, 0.6);
const float kTieRadius = 0.016;
const vec2 kPour = vec2(1.2, 0.4);
const vec2 kVeneerGrain = vec2(0.5, 0.014);
const float kStone = 0.016;
const float kFinWidth = 0.005;

Surface surf(vec2 uv) {
    Block panel = blocks(uv, kPanel, 0.5, 1);
    float pours = fbm(uv, kPour, 6, 0.66, 2);
    Surface wall = cement(uv, pours + 0.7 * (panel.random.x - 0.5), 3);
    float ragged = fbm(uv, 0.05, 4, 0.7, 4);
    float veneer = fbm(uv, kVeneerGrain, 3, 0.6, 5);
    shade(wall, 1.0 + 0.07 * veneer);
    wall.height = 0.4 * wall.height + 0.36 + 0.012 * veneer + 0.08 * panel.random.y;

    // Grout leaks out between the panels, leaving a fin, and bare stones beside it.
    float nearJoint = ease(0.12, 0.0, panel.inset);
    float starved = 0.5 * pours + 0.35 * ragged + 0.35 * nearJoint;
    exposeAggregate(wall, uv, kStone, patches(starved, 0.08 * honeycomb, 0.08), 6);
    float blowholes = specks(uv, 0.05, 0.006, 0.25 + 0.7 * pours, 7);
    carve(wall, blowholes, 0.2, 0.55);
    float fin = stroke(panel.inset + 0.002 * ragged, kFinWidth);
    wall.height += 0.07 * fin;
    float leak = ease(0.03, 0.0, panel.inset + 0.03 * ragged);
    shade(wall, 1.0 - 0.3 * fin - 0.16 * leak);

    // Each tie leaves a cone with a hole in it, which weeps; some ties rust.
    Block tie = blocks(uv, kTieSpacing, 0.0, 8);
    float fall = 0.12 + 0.17 * tie.random.y;
    float run = dribble(tie.offset + vec2(0.005 * ragged, 0.0), 0.05, fall);
    soil(wall, stains * run);
    rustStain(wall, stains * run * step(0.7, tie.random.x));
    float toTie = length(tie.offset) + 0.002 * ragged;
    float cone = ramp(kTieRadius + 0.003, kTieRadius - 0.003, toTie);
    carve(wall, cone, 0.35, 0.45);
    carve(wall, inside(toTie - 0.5 * kTieRadius), 0.1, 0.7);

    float belowJoint = saturate(0.5 - panel.offset.y / kPanel.y);
    soil(wall, stains * rainStreaks(uv, 0.035, 9) * (0.45 + 0.7 * belowJoint));
    float lime = rainStreaks(uv, 0.02, 10) * square(square(belowJoint));
    vec3 limeWhite = srgb(200, 198, 190);
    cover(wall, dielectric(limeWhite, 0.9), 0.8 * stains * lime);
    return wall;
}
