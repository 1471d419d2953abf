// Woven polyethylene sheet with the creases of its folding, crumples, a welded seam and dust.
#pragma tile_size 1.4
#pragma relief 0.045
#include <layers.glsl>
#include <wear.glsl>
#include <weave.glsl>

uniform float crumple = 0.55;  // [0, 1] How often it has been bundled up
uniform float dirt = 0.45;     // [0, 1] Dust and dried puddles

const vec2 kFold = vec2(0.47, 0.35);  // metres
const float kSeamWidth = 0.035;
const float kTapeYarn = 0.005;
const vec2 kDrape = vec2(0.28, 0.9);
const vec2 kCrease = vec2(0.16, 0.6);
const float kSeamAt = 0.62;  // along v

// Sharp folds with flat faces between them. Returns their height and the mask of their crests.
vec2 folds(vec2 uv, vec2 size, int layer) {
    float field = abs(noise(uv, size, layer));
    float strength = ease(-0.3, 0.5, noise(uv, 0.8 * size.y, layer + 100));
    return strength * vec2(square(ramp(0.9, 0.0, field)), ease(0.035, 0.0, field));
}

Surface surf(vec2 uv) {
    Thread tapeYarn = weave(uv, kTapeYarn, vec2(1.0), 1.0, 1);
    Surface sheet = tintable(0.72 + 0.16 * tapeYarn.height + 0.05 * tapeYarn.random, 0.42);
    sheet.roughness += 0.08 * tapeYarn.weft;

    vec2 drape = folds(sheared(uv, 1.0), kDrape, 2);
    vec2 creases = folds(diagonal(uv).yx, kCrease, 3);
    creases += 0.6 * folds(uv, vec2(0.08, 0.3), 4) + 0.45 * folds(uv.yx, vec2(0.06, 0.2), 5);
    vec2 toFold = abs(toGrid(warp(uv, 0.3, 0.004, 2, 6), kFold));
    float pressed = ease(0.02, -0.01, toFold.x) - ease(0.02, -0.01, toFold.y);
    sheet.height = 0.25 + crumple * (0.6 * drape.x + 0.28 * creases.x) + 0.04 * pressed;
    sheet.height += 0.003 * tapeYarn.height;
    float foldLines = stroke(min(toFold.x, toFold.y), 0.003);
    chalk(sheet, 0.4 * crumple * creases.y + 0.25 * foldLines);

    float seam = inside(abs(uv.y - kSeamAt) * bakeTileSize - 0.5 * kSeamWidth);
    sheet.height += 0.02 * seam;
    shade(sheet, 1.0 - 0.14 * seam);
    // Puddles dry in the hollows of the drape.
    float hollow = fbm(uv, 0.35, 6, 0.62, 7) - 0.5 * drape.x;
    dust(sheet, 0.22 * dirt * tideMarks(hollow, 0.12));
    soil(sheet, 0.7 * dirt * blotches(uv, 0.3, 8));
    return sheet;
}
