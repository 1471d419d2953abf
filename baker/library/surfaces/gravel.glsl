// Loose crushed stone in three grades, bedded in grit.
#pragma tile_size 1.5
#pragma relief 0.035
#include <layers.glsl>
#include <wear.glsl>

uniform float stone = 0.045;  // [0.01, 0.2] Metres across the largest
uniform float mud = 0.4;      // [0, 1] How far the grit has buried them

const float kSpeckle = 0.01;  // metres
const float kDrift = 0.5;

// Each stone is a tilted, bevelled block, and shows where it is higher than what is there.
void heap(inout Surface ground, vec2 uv, float size, float bed, float speckle, int layer) {
    Voronoi rock = voronoi(uv, size, layer);
    float inset = min(rock.border - 0.03 - 0.12 * rock.random.w, 0.62 - rock.f1);
    vec2 tilt = rock.random.xy - 0.5;
    float facets = dot(rock.offset, tilt) - 0.5 * abs(dot(rock.offset, vec2(tilt.y, -tilt.x)));
    float crown = dome(1.0 - ramp(0.0, 0.22, inset));
    float top = bed + size / stone * (0.25 * crown + 0.4 * facets);
    top += 0.3 * (rock.random.z - 0.5) + 0.015 * speckle;
    float shown = inside(-inset * size) * ramp(0.0, 0.03, top - ground.height);
    vec3 colour = mix(srgb(92, 93, 96), srgb(164, 156, 142), square(rock.random.y));
    float shadow = ease(-0.16, 0.0, inset) * ramp(-0.1, 0.1, top - ground.height);
    carve(ground, shadow, 0.0, 0.4);
    cover(ground, dielectric(colour * (1.0 + 0.35 * speckle), 0.78), shown);
    ground.occlusion = mix(ground.occlusion, 0.7 + inset, shown);
    ground.height = mix(ground.height, top, shown);
}

Surface surf(vec2 uv) {
    float speckle = fbm(uv, kSpeckle, 3, 0.85, 1);
    float drift = fbm(uv, kDrift, 3, 0.5, 2);
    vec3 grit = srgb(92, 84, 73);
    Surface ground = dielectric(grit * (1.0 + 0.6 * speckle), 0.95);
    ground.height = 0.15 + mud * (0.3 + 0.3 * drift) + 0.03 * speckle;
    vec2 chipped = warp(uv, 0.5 * stone, 0.06 * stone, 2, 3);
    heap(ground, chipped, 0.3 * stone, 0.3, speckle, 4);
    heap(ground, chipped, 0.6 * stone, 0.3, speckle, 5);
    heap(ground, chipped, stone, 0.28, speckle, 6);
    soil(ground, 0.5 * mud * ease(-0.2, 0.7, drift));
    return ground;
}
