// Broken stone lying in dust: desert ground, scree, or a road that wheels have rolled flat.
#pragma tile_size 3.5
#pragma relief 0.12
#include <layers.glsl>
#include <wear.glsl>

uniform vec3 fines = vec3(0.42, 0.30, 0.19);   // [colour] The dust
uniform vec3 stones = vec3(0.50, 0.42, 0.33);  // [colour] What lies in it
uniform float stone = 0.22;                    // [0.03, 0.6] Metres across the largest
uniform float share = 0.3;                     // [0, 1] How many of them show
uniform float tracks = 0.0;                    // [0, 1] Marks of tyres, which run along v

const float kTyre = 0.58;  // metres
const float kLug = 0.17;

void strew(inout Surface ground, vec2 uv, float size, float chance, float grit, int layer) {
    Voronoi rock = voronoi(uv, size, layer);
    float inset = min(rock.border - 0.04 - 0.2 * rock.random.w * (1.0 - share), 0.6 - rock.f1);
    float there = step(rock.random.z, chance);
    vec2 tilt = rock.random.xy - 0.5;
    float facets = dot(rock.offset, tilt) - 0.7 * abs(dot(rock.offset, vec2(tilt.y, -tilt.x)));
    float top = 0.27 + size / stone * (0.42 * dome(1.0 - ramp(0.0, 0.16, inset)) + 0.5 * facets);
    float shown = there * inside(-inset * size) * ramp(0.0, 0.02, top - ground.height);
    carve(ground, there * ease(-0.14, 0.0, inset) * ramp(0.5, 0.3, ground.height), 0.0, 0.3);
    vec3 colour = mix(stones, fines, 0.6 * rock.random.x) * (0.75 + 0.5 * rock.random.y);
    cover(ground, dielectric(colour * (1.0 + 0.15 * grit), 0.82), shown);
    ground.occlusion = mix(ground.occlusion, 1.0, shown);
    ground.height = mix(ground.height, top + 0.012 * grit, shown);
}

Surface surf(vec2 uv) {
    float grit = fbm(uv, 0.025, 3, 0.85, 1);
    float drift = fbm(uv, 0.9, 5, 0.6, 2);
    Surface ground = dielectric(fines * (1.0 + 0.17 * grit + 0.14 * drift), 0.95);
    ground.height = 0.24 + 0.07 * drift + 0.014 * grit;

    float wander = 0.012 * noise(uv, vec2(0.9, 3.5), 3);
    float ruts = fbm(vec2(uv.x + wander, uv.y), vec2(kTyre, 3.5), 4, 0.7, 4);
    float rolled = tracks * ease(0.25, -0.15, ruts);
    float zigzag = abs(toLines(uv.x + wander, kTyre)) / bakeTileSize;
    float lugs = ease(0.055, 0.03, abs(toLines(uv.y + 0.6 * zigzag, kLug)));
    shade(ground, 1.0 - 0.16 * tracks * ruts);
    carve(ground, rolled * lugs * ease(-0.2, 0.5, drift + 0.4 * grit), 0.07, 0.1);
    ground.height += 0.12 * tracks * ruts;

    vec2 chipped = warp(uv, 0.4 * stone, 0.05 * stone, 2, 5);
    float chance = share * (1.0 + 0.9 * drift) * (1.0 - 0.9 * rolled);
    strew(ground, chipped, 0.2 * stone, 1.6 * chance, grit, 6);
    strew(ground, chipped, 0.45 * stone, chance, grit, 7);
    strew(ground, chipped, stone, chance * chance, grit, 8);
    return ground;
}
