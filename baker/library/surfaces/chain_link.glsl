// Galvanised fence wire, bent into zigzags that hook round each other. Alpha is coverage.
#pragma tile_size 0.64
#pragma relief 0.012
#pragma coverage 1
#include <paint.glsl>

uniform float mesh = 0.08;    // [0.02, 0.3] Metres across a diamond, corner to corner
uniform float wire = 0.0045;  // [0.001, 0.02] Its diameter in metres
uniform float rust = 0.35;    // [0, 1] Starting at the knuckles

Surface surf(vec2 uv) {
    float count = cellsOf(mesh);
    float cellSize = bakeTileSize / count;
    vec2 point = warp(uv, 0.2, 0.003, 1, 1) * count;

    // Each wire runs down the fence and swings a little past its neighbour at every bend.
    float swing = asin(0.985 * cos(kTurn * point.y)) / asin(0.985);
    float reach = 0.25 + 0.45 * wire / cellSize;
    vec2 across = fract(point.x + vec2(0.25, 0.75) + vec2(reach, -reach) * swing) - 0.5;
    vec2 away = abs(across) * cellSize * mix(0.7, 1.0, ease(0.85, 1.0, abs(swing)));
    vec2 depth = vec2(0.2, -0.2) * clamp(2.5 * sin(kTurn * point.y), -1.0, 1.0);
    vec2 crown = vec2(dome(2.0 * away.x / wire), dome(2.0 * away.y / wire));
    vec2 tops = (0.5 + depth) * step(away, vec2(0.5 * wire + 2.0 * texelSize())) + 0.19 * crown;

    float patina = fbm(uv, 0.16, 6, 0.75, 2);
    Surface fence = metal(vec3(0.42, 0.43, 0.44) * (1.0 + 0.4 * patina), 0.5 + 0.15 * patina);
    float knuckle = ease(0.6, 1.0, abs(swing));
    cover(fence, oxide(0.5), patches(patina + 0.35 * knuckle - 0.1, 0.5 * rust, 0.2));
    fence.height = max(max(tops.x, tops.y), 0.3);
    fence.occlusion = 1.0 - 0.3 * knuckle;
    fence.tint = inside(min(away.x, away.y) - 0.5 * wire);
    return fence;
}
