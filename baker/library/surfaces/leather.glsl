// Pebbled goatskin with pores and flex creases along u, polished on its high spots.
#pragma tile_size 0.16
#pragma relief 0.001
#include <layers.glsl>
#include <wear.glsl>

uniform float pebble = 0.0022;  // [0.0005, 0.01] Metres across the grain
uniform float wear = 0.45;      // [0, 1] Creases, polish and scuffs

const float kDyeCloud = 0.04;  // metres
const float kPoreSpacing = 0.0012;
const float kPoreRadius = 0.00016;
const vec2 kCrease = vec2(0.06, 0.011);

Surface surf(vec2 uv) {
    Voronoi cell = voronoi(warp(uv, 2.0 * pebble, 0.4 * pebble, 2, 1), pebble, 2);
    float furrow = ease(0.26, 0.0, cell.border) * resolved(0.5 * pebble);
    float dye = fbm(uv, kDyeCloud, 5, 0.65, 3);
    Surface hide = tintable(0.82 + 0.15 * dye + 0.08 * (cell.random.x - 0.5), 0.58);
    float slack = noise(uv, 0.02, 4);
    hide.height += 0.15 + 0.04 * cell.random.y + 0.2 * slack;
    carve(hide, furrow, 0.11, 0.22);
    float pores = specks(uv, kPoreSpacing, kPoreRadius, 0.6, 5);
    carve(hide, pores, 0.05, 0.35);

    // It creases where it bends; elsewhere the tops of the grain take the rubbing.
    float flexed = abs(fbm(uv, kCrease, 3, 0.4, 6));
    float creases = wear * ease(0.12, 0.0, flexed) * ease(0.4, -0.3, dye);
    carve(hide, creases, 0.35, 0.55);
    float proud = 1.0 - furrow;
    hide.roughness -= 0.4 * wear * proud * ease(-0.2, 0.6, dye);
    float scuffed = scuffs(diagonal(uv), 0.04, 0.25 * wear, 7);
    chalk(hide, 0.25 * proud * scuffed);
    return hide;
}
