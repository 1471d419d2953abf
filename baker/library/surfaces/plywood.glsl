// Rotary-cut softwood ply with wild grain along u, boat-shaped patches and checks.
#pragma tile_size 1.6
#pragma relief 0.002
#include <layers.glsl>
#include <wear.glsl>

uniform float age = 0.35;  // [0, 1] Greying, checks and water marks

const vec2 kPatch = vec2(0.05, 0.018);  // metres from its middle

Surface surf(vec2 uv) {
    Block place = blocks(uv, vec2(0.53, 0.4), 0.5, 1);
    vec2 offset = place.offset - 0.28 * (place.random.xy - 0.5);
    float toPatch = abs(offset.y) - kPatch.y * (1.0 - square(offset.x / kPatch.x));
    toPatch += step(0.3, place.random.z);
    vec2 veneer = uv + 0.37 * step(toPatch, 0.0);

    // The knife peels almost along the rings, so they open into wide contours.
    float fibre = fbm(veneer, vec2(0.06, 0.003), 3, 0.75, 2);
    float depth = fbm(veneer, vec2(1.2, 0.2), 4, 0.38, 3);
    float season = fract(7.0 * depth + 0.14 * fibre);
    float late = ease(0.35, 0.85, season) * ease(1.0, 0.9, season);
    vec3 colour = mix(srgb(196, 166, 120), srgb(156, 112, 68), saturate(0.8 * late + 0.3 * depth));
    float damp = fbm(uv, vec2(0.6, 0.35), 6, 0.62, 4);
    colour = mix(colour, srgb(128, 120, 108) * (1.0 - 0.3 * late), age * (0.8 + damp));
    Surface ply = dielectric(colour * (1.0 + 0.22 * fibre), 0.78 - 0.14 * late);
    ply.height += 0.1 * late + 0.08 * fibre;

    carve(ply, stroke(toPatch, 0.001), 0.15, 0.5);
    carve(ply, scratches(uv, 0.05, 0.0009, age * (1.0 + damp), 0.01, 5), 0.25, 0.6);
    soil(ply, age * (0.55 * tideMarks(damp, 0.2) + 0.5 * scuffs(uv, 0.25, 0.08, 6)));
    return ply;
}
