// Phosphated steel under a film of oil, over faint tool marks, burnished where it is handled.
#pragma tile_size 0.25
#pragma relief 0.0003
#include <layers.glsl>
#include <wear.glsl>

uniform float wear = 0.4;  // [0, 1] Burnishing and scratches
uniform float oil = 0.5;   // [0, 1] Darker, glossier wipes

const float kToolFeed = 0.0012;  // metres
const vec2 kToolPass = vec2(0.25, 0.0156);
const float kCrystal = 0.0012;
const float kBathCloud = 0.06;
const vec2 kWipe = vec2(0.08, 0.03);

const vec3 kPhosphate = vec3(0.085, 0.09, 0.097);
const vec3 kBurnished = vec3(0.22, 0.22, 0.225);
const vec3 kFreshCut = vec3(0.42);

Surface surf(vec2 uv) {
    float crystals = fbm(uv, kCrystal, 2, 0.9, 1);
    float bath = fbm(uv, kBathCloud, 6, 0.7, 2);
    // Each pass of the mill leaves a row of arcs, which show where the coating is thin.
    Block pass = blocks(uv, kToolPass, 0.0, 3);
    float scallop = uv.x * cellsOf(kToolFeed) + square(pass.offset.y / 0.005) + pass.random.x;
    float tooling = sin(kTurn * scallop) * resolved(0.5 * kToolFeed) * ramp(-0.4, 0.5, bath);
    vec3 phosphate = kPhosphate * (1.0 + 0.3 * crystals + 0.22 * bath);
    Surface steel = metal(phosphate, 0.47 + 0.1 * crystals + 0.02 * tooling);
    steel.height += 0.04 * crystals + 0.015 * tooling;

    // Handling flattens the crystals; only a cut reaches bright steel.
    float burnish = scuffs(uv, 0.06, 0.25 * wear, 4);
    burnish += patches(bath + 0.4 * crystals, 0.15 * wear, 0.3);
    cover(steel, metal(kBurnished, 0.32), 0.5 * burnish);
    float cuts = scratches(uv, 0.035, 0.00025, wear, 0.5, 5);
    float nicks = specks(uv, 0.01, 0.0005, 0.4 * wear, 6);
    cuts = max(cuts, nicks);
    cover(steel, metal(kFreshCut, 0.3), 0.75 * cuts);
    steel.height -= 0.15 * cuts;

    float wipes = ease(-0.2, 0.6, fbm(uv, kWipe, 4, 0.6, 7));
    float film = oil * (wipes + fingerprints(uv, 0.2, 8));
    steel.roughness -= 0.15 * film;
    shade(steel, 1.0 - 0.22 * film);
    return steel;
}
