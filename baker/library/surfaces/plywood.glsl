// Rotary-cut softwood ply with wild grain along u, boat-shaped patches and checks.
#pragma tile_size 1.6
#pragma relief 0.002
#include <layers.glsl>
#include <wear.glsl>

uniform float age = 0.35;  // [0, 1] Greying, checks and water marks

const vec2 kPatch = vec2(0.05, 0.018);       // from its middle
const vec2 kPatchSpacing = vec2(0.53, 0.4);  // metres
const vec2 kFibre = vec2(0.06, 0.003);
const vec2 kFigure = vec2(1.2, 0.2);
const vec2 kDampPatch = vec2(0.6, 0.35);
const float kPatchedShare = 0.3;
const float kRingsCrossed = 7.0;

Surface surf(vec2 uv) {
    // Where a knot was punched out, the plug shows another piece of veneer.
    Block place = blocks(uv, kPatchSpacing, 0.5, 1);
    vec2 offset = place.offset - 0.28 * (place.random.xy - 0.5);
    float toPatch = abs(offset.y) - kPatch.y * (1.0 - square(offset.x / kPatch.x));
    toPatch += step(kPatchedShare, place.random.z);
    vec2 veneer = uv + 0.37 * step(toPatch, 0.0);

    // The knife peels almost along the rings, so they open into wide contours.
    float fibre = fbm(veneer, kFibre, 3, 0.75, 2);
    float depth = fbm(veneer, kFigure, 4, 0.38, 3);
    float season = fract(kRingsCrossed * depth + 0.14 * fibre);
    float late = ease(0.35, 0.85, season) * ease(1.0, 0.9, season);
    vec3 earlyWood = srgb(196, 166, 120);
    vec3 lateWood = srgb(156, 112, 68);
    vec3 colour = mix(earlyWood, lateWood, saturate(0.8 * late + 0.3 * depth));
    float damp = fbm(uv, kDampPatch, 6, 0.62, 4);
    vec3 grey = srgb(128, 120, 108) * (1.0 - 0.3 * late);
    colour = mix(colour, grey, age * (0.8 + damp));
    Surface ply = dielectric(colour * (1.0 + 0.22 * fibre), 0.78 - 0.14 * late);
    ply.height += 0.1 * late + 0.08 * fibre;

    float glueLine = stroke(toPatch, 0.001);
    carve(ply, glueLine, 0.15, 0.5);
    float checks = scratches(uv, 0.05, 0.0009, age * (1.0 + damp), 0.01, 5);
    carve(ply, checks, 0.25, 0.6);
    float scuffed = scuffs(uv, 0.25, 0.08, 6);
    soil(ply, age * (0.55 * tideMarks(damp, 0.2) + 0.5 * scuffed));
    return ply;
}
