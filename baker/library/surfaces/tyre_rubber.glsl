// A lorry tyre's tread, rolling along u: zigzag grooves, sipes, and dried mud in the hollows.
#pragma tile_size 0.6
#pragma relief 0.014
#include <layers.glsl>
#include <wear.glsl>

uniform float tread = 0.8;  // [0, 1] From bald to new
uniform float mud = 0.4;    // [0, 1] In the grooves

const vec2 kBlock = vec2(0.06, 0.05);  // metres
const float kGroove = 0.009;
const float kSipeWidth = 0.001;
const float kSipeOffset = 0.009;  // from the middle of a block
const float kNick = 0.012;
const vec2 kAbrasion = vec2(0.0015, 0.008);

Surface surf(vec2 uv) {
    float zigzag = (abs(toLines(uv.x, kBlock.x)) - 0.25 * kBlock.x) * 0.45;
    vec2 patterned = uv + vec2(0.0, zigzag / bakeTileSize);
    Block lug = blocks(patterned, kBlock, 0.5, 1);
    vec2 toEdge = 0.5 * bakeTileSize / cellsOf(kBlock) - abs(lug.offset);
    float nicks = fbm(uv, kNick, 4, 0.7, 2);
    float inset = min(toEdge.y - 0.5 * kGroove, toEdge.x - 0.22 * kGroove) + 0.0008 * nicks;
    float groove = ease(0.0015, -0.0015, inset);
    float sipe = stroke(abs(lug.offset.x + 0.4 * lug.offset.y) - kSipeOffset, kSipeWidth);
    sipe *= ramp(0.003, 0.006, inset);

    float abrasion = grain(uv, kAbrasion, 3);
    float bloom = fbm(uv, 0.2, 5, 0.65, 4);
    vec3 black = srgb(46, 45, 45);
    Surface tyre = dielectric(black * (1.0 + 0.3 * abrasion + 0.3 * bloom), 0.76);
    // Each block wears to a ramp, lower at one end.
    float heelAndToe = 0.8 * lug.offset.x * tread;
    tyre.height = 0.85 + 0.008 * abrasion + 0.012 * nicks + heelAndToe;
    carve(tyre, max(groove, 0.6 * sipe), 0.6 * tread, 0.6 * tread);
    float cuts = scratches(uv, 0.025, 0.0007, 0.4, 1.0, 5);
    carve(tyre, cuts, 0.04, 0.4);
    float caked = groove * ease(0.0, 0.5, bloom + 0.5 * nicks);
    dust(tyre, mud * (0.6 * caked + 0.14 * blotches(uv, 0.1, 6)));
    return tyre;
}
