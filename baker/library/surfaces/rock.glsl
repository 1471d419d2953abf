// A face of bedded rock: level strata, broken by joints into blocks that stand in and out.
#pragma tile_size 7
#pragma relief 0.45
#include <cells.glsl>
#include <layers.glsl>

uniform vec3 stone = vec3(0.27, 0.24, 0.205);  // [colour] Of the rock
uniform float bed = 0.8;                       // [0.1, 3] Metres from one bed to the next
uniform float bedded = 0.7;                    // [0, 1] How much the beds differ

const float kSpeckle = 0.03;  // metres

// Splits off flat flakes, `squat` times as wide as they are high.
void fracture(inout Surface rock, vec2 uv, float size, float squat, float depth, int layer) {
    Voronoi block = voronoi(uv * vec2(1.0, squat), size, layer);
    float face = dot(block.offset, block.random.xy - 0.5) + 0.7 * (block.random.z - 0.5);
    rock.height += depth * face * ease(0.0, 0.07, block.border);
    shade(rock, 0.92 + 0.16 * block.random.w);
    float open = ease(0.0, 0.4, noise(uv, size, layer + 1));
    carve(rock, stroke(block.border * size, 0.02 * sqrt(size)) * open, 0.1 * depth, 0.5);
}

Surface surf(vec2 uv) {
    vec2 bent = warp(uv, 1.2, 0.09, 5, 1);
    float beds = cellsOf(bed);
    float level = (bent.y + 0.05 * noise(vec2(0.0, bent.y), 1.5 * bed, 2)) * beds;
    vec4 own = hash4(vec2(0.0, floor(level)), vec2(1.0, beds), 3);
    float inBed = 0.5 - abs(fract(level) - 0.5);
    float laminae = fbm(bent, vec2(3.5, 0.2 * bed), 4, 0.7, 4);
    float rough = fbm(uv, 0.5, 6, 0.55, 5);

    vec3 hue = mix(vec3(1.22, 1.05, 0.86), vec3(0.9, 0.95, 1.0), own.x);
    vec3 colour = stone * mix(vec3(1.0), hue * (0.8 + 0.4 * own.y), bedded);
    colour *= 1.0 + 0.25 * bedded * laminae + 0.22 * rough + 0.22 * fbm(uv, kSpeckle, 2, 0.9, 6);
    Surface rock = dielectric(colour, 0.86);
    float ledge = (own.z - 0.3 + 0.8 * noise(bent, vec2(2.5, bed), 7)) * ease(0.0, 0.1, inBed);
    rock.height = 0.45 + bedded * (0.17 * ledge + 0.035 * laminae) + 0.13 * rough;
    float parted = ease(-0.3, 0.3, noise(bent, vec2(2.0, bed), 8));
    carve(rock, ease(0.06, 0.0, inBed) * bedded * parted, 0.03, 0.5);
    // Each bed has joints of its own.
    vec2 shifted = bent + vec2(own.w * step(0.01, bedded), 0.0);
    fracture(rock, shifted, 1.5, 1.0, 0.3, 9);
    fracture(rock, shifted, 0.55, 2.0, 0.09, 11);
    shade(rock, 1.0 - 0.3 * ease(0.1, 0.7, fbm(uv, vec2(0.4, 3.5), 4, 0.6, 13)));
    rock.occlusion *= saturate(0.55 + rock.height);
    return rock;
}
