// Corrugated kraft board: flutes along v under a fibrous liner, with creases, tape and damp.
#pragma tile_size 0.8
#pragma relief 0.003
#include <layers.glsl>
#include <wear.glsl>

uniform float wear = 0.45;  // [0, 1] Creases, tears and water marks
uniform bool tape = true;   // One strip along u

const float kFlute = 0.008;  // metres
const float kTapeWidth = 0.048;
const vec2 kFibre = vec2(0.012, 0.005);
const float kDampPatch = 0.3;
const float kCreaseReach = 0.2;
const vec2 kTear = vec2(0.12, 0.06);

Surface surf(vec2 uv) {
    float pulp = fbm(uv, kFibre, 3, 0.9, 1);
    float damp = fbm(uv, kDampPatch, 6, 0.58, 2);
    float flute = cos(kTurn * uv.x * cellsOf(kFlute)) * resolved(0.5 * kFlute);
    float tone = 1.0 + 0.22 * pulp + 0.18 * damp + 0.035 * flute;
    vec3 kraft = srgb(166, 130, 88);
    Surface board = dielectric(kraft * tone, 0.86);
    float warping = noise(uv, 0.16, 3);
    board.height += flute * (0.04 + 0.04 * damp) + 0.015 * pulp + 0.3 * warping;
    float bark = specks(uv, 0.007, 0.0008, 0.25, 4);
    shade(board, 1.0 - 0.5 * bark);

    float crease = scratches(uv, kCreaseReach, 0.005, 1.2 * wear, 1.0, 5);
    carve(board, crease, 0.25, 0.2);

    // A tear peels the liner pale, and in its middle lays the flutes bare.
    float tear = fbm(uv, kTear, 5, 0.55, 6);
    float torn = patches(tear, 0.03 * wear, 0.015);
    vec3 rawPulp = srgb(190, 160, 120);
    float peeled = patches(tear, 0.05 * wear, 0.03);
    cover(board, dielectric(rawPulp * tone, 0.95), peeled);
    carve(board, torn, 0.2 - 0.12 * flute, 0.28 - 0.2 * flute);
    vec3 waterMark = srgb(100, 72, 46);
    cover(board, dielectric(waterMark, 0.85), wear * 0.6 * tideMarks(damp, 0.16));

    float taped = float(tape) * inside(abs(uv.y - 0.5) * bakeTileSize - 0.5 * kTapeWidth);
    float wrinkles = square(square(ridged(uv, vec2(0.03, 0.09), 2, 7)));
    vec3 brownTape = srgb(150, 106, 56);
    cover(board, dielectric(brownTape * (1.0 + 0.25 * wrinkles), 0.25), 0.85 * taped);
    board.height += taped * (0.04 + 0.06 * wrinkles);
    return board;
}
