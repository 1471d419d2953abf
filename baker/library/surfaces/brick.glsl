// Fired brick in running bond, with chipped arrises, raked mortar, soot and efflorescence.
#pragma tile_size 1.8
#pragma relief 0.016
#include <layers.glsl>
#include <wear.glsl>

uniform vec3 clay = vec3(0.27, 0.085, 0.048);  // [colour] The usual brick
uniform float variety = 0.6;                   // [0, 1] How unevenly they were fired
uniform float age = 0.5;                       // [0, 1] Chips, soot and salts

const vec2 kBrick = vec2(0.225, 0.075);  // metres, with one joint
const float kJoint = 0.01;
const vec2 kFlash = vec2(0.12, 0.05);
const float kSand = 0.007;
const float kChip = 0.035;
const float kArris = 0.005;
const float kDampPatch = 0.6;

Surface firedClay(vec2 uv, Block brick, float sand) {
    // Each brick shows its own piece of the noise.
    vec2 own = uv + brick.random.zw;
    float flash = fbm(own, kFlash, 5, 0.7, 10);
    float heat = variety * (2.0 * brick.random.x - 1.0) + 0.5 * flash;
    vec3 overburnt = srgb(70, 52, 52);
    vec3 colour = mix(clay, overburnt, ease(0.0, 1.0, heat));
    vec3 underburnt = srgb(176, 124, 88);
    colour = mix(colour, underburnt, 0.8 * ease(0.0, 1.0, -heat));
    Surface face = dielectric(colour * (0.85 + 0.3 * brick.random.y + 0.3 * sand), 0.82);
    face.height = 0.7 + 0.1 * brick.random.y + 0.05 * flash + 0.025 * sand;
    face.height += dot(brick.offset, brick.random.zw - 0.5);
    float dragMarks = patches(grain(own, vec2(0.022, 0.004), 11) + 0.4 * flash, 0.05, 0.1);
    carve(face, dragMarks, 0.07, 0.35);
    float pits = specks(uv, 0.012, 0.002, 0.3, 12);
    carve(face, pits, 0.08, 0.5);
    return face;
}

Surface surf(vec2 uv) {
    Block brick = blocks(uv, kBrick, 0.5, 1);
    float sand = fbm(uv, kSand, 2, 0.9, 2);
    float chips = fbm(uv, kChip, 4, 0.6, 3);
    float spalled = 0.014 * age * max(chips - 0.25, 0.0);
    float inset = brick.inset - 0.5 * kJoint + 0.0012 * chips - spalled;
    Surface wall = firedClay(uv, brick, sand);
    wall.height -= 0.16 * ease(kArris, 0.0, inset);

    float joint = inside(inset);
    vec3 mortar = srgb(140, 134, 122) * (1.0 + 0.4 * sand + 0.3 * chips);
    cover(wall, dielectric(mortar, 0.93), joint);
    wall.height = mix(wall.height, 0.38 + 0.04 * sand + 0.1 * chips, joint);
    wall.occlusion *= 1.0 - 0.3 * joint;
    float shrinkage = ease(0.003, 0.0, abs(inset + 0.001));
    shade(wall, 1.0 - 0.35 * shrinkage);

    // Damp draws salts out of the wall; soot stays where it is dry.
    float damp = fbm(uv, kDampPatch, 6, 0.7, 4);
    float salts = patches(damp + 0.3 * sand, 0.12, 0.3);
    vec3 saltWhite = srgb(190, 186, 178);
    cover(wall, dielectric(saltWhite, 0.92), 0.45 * age * salts);
    float soot = 0.7 * rainStreaks(uv, 0.04, 5) + 0.7 * ease(0.0, 0.8, -damp);
    soil(wall, age * soot);
    return wall;
}
