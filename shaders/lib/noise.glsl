// Noise that tiles. `size` is the metres from one feature to the next; a vec2 stretches them.
// Unless it says otherwise, a function has a mean of 0, a standard deviation near 0.33, and seldom
// leaves [-1, 1].
#include <hash.glsl>
#include <shapes.glsl>

// A corner's random height and slope, carried to a point `offset` from it.
// Internal.
float latticeCorner(uint bits, vec2 offset, vec2 heightAndSlope) {
    vec3 random = vec3(ivec3(uvec3(bits, bits >> 10u, bits >> 20u) & 1023u)) - 511.5;
    return random.z * heightAndSlope.x + dot(random.xy, offset) * heightAndSlope.y;
}

// Internal.
float latticeNoise(vec2 uv, vec2 cells, uint key, vec2 heightAndSlope) {
    // Each layer has its own origin, or the lattices of all would line up along the tile's edges.
    vec2 point = uv * cells + quarters(key).xy;
    vec2 cell = floor(point);
    vec2 f = point - cell;
    uvec2 low = uvec2(ivec2(mod(cell, cells)));
    uvec2 high = mix(low + 1u, uvec2(0u), equal(low + 1u, uvec2(ivec2(cells))));
    uint upper = pcg(low.y + key);
    uint lower = pcg(high.y + key);
    vec2 blend = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    float top = mix(latticeCorner(pcg(low.x + upper), f, heightAndSlope),
                    latticeCorner(pcg(high.x + upper), f - vec2(1, 0), heightAndSlope), blend.x);
    float bottom = mix(latticeCorner(pcg(low.x + lower), f - vec2(0, 1), heightAndSlope),
                       latticeCorner(pcg(high.x + lower), f - 1.0, heightAndSlope), blend.x);
    return mix(top, bottom, blend.y) / 511.5;
}

// Some height at the corners hides the grid of zeros that pure gradient noise has.
const vec2 kGradientCorners = vec2(0.36, 1.3);

float valueNoise(vec2 uv, vec2 size, int layer) {
    return latticeNoise(uv, cellsOf(size), layerKey(layer), vec2(0.73, 0.0));
}

// Gradient noise.
float noise(vec2 uv, vec2 size, int layer) {
    return latticeNoise(uv, cellsOf(size), layerKey(layer), kGradientCorners);
}

// Fine noise that fades where the texture is too small to hold it, as it would in a mip.
float grain(vec2 uv, vec2 size, int layer) {
    return noise(uv, size, layer) * resolved(min(size.x, size.y));
}

// Octaves of noise, each half the size and `gain` times the strength of the last. Those finer than
// a texel are left out. A gain of 0.5 is cloudy, and 0.75 is ragged.
float fbm(vec2 uv, vec2 size, int octaves, float gain, int layer) {
    vec2 cells = cellsOf(size);
    uint key = layerKey(layer);
    float strength = 1.0;
    float sum = 0.0;
    for (int octave = 0; octave < octaves && min(cells.x, cells.y) < bakeSize.x; ++octave) {
        sum += strength * latticeNoise(uv, cells, key, kGradientCorners);
        strength *= gain;
        cells *= 2.0;
        key = pcg(key);
    }
    return sum * sqrt(1.0 - min(gain * gain, 0.8));
}

// In [0, 1], with sharp crests at 1: creases, veins and ripples.
float ridged(vec2 uv, vec2 size, int octaves, int layer) {
    vec2 cells = cellsOf(size);
    uint key = layerKey(layer);
    float strength = 0.5;
    float sum = 0.0;
    for (int octave = 0; octave < octaves; ++octave) {
        float crest = 1.0 - min(abs(latticeNoise(uv, cells, key, kGradientCorners)), 1.0);
        sum += strength * crest * crest;
        strength *= 0.5;
        cells *= 2.0;
        key = pcg(key);
    }
    return sum / max(1.0 - 2.0 * strength, 0.5);
}

float valueNoise(vec2 uv, float size, int layer) { return valueNoise(uv, vec2(size), layer); }
float noise(vec2 uv, float size, int layer) { return noise(uv, vec2(size), layer); }
float grain(vec2 uv, float size, int layer) { return grain(uv, vec2(size), layer); }
float ridged(vec2 uv, float size, int octaves, int layer) {
    return ridged(uv, vec2(size), octaves, layer);
}
float fbm(vec2 uv, float size, int octaves, float gain, int layer) {
    return fbm(uv, vec2(size), octaves, gain, layer);
}

// Domain warp: uv, pushed about by up to `reach` metres.
vec2 warp(vec2 uv, float size, float reach, int octaves, int layer) {
    vec2 push = vec2(fbm(uv, size, octaves, 0.5, layer), fbm(uv, size, octaves, 0.5, ~layer));
    return uv + push * (reach / bakeTileSize);
}

// The level that noise exceeds over about `share` of the tile.
float levelFor(float share) {
    float bounded = clamp(share, 1e-6, 0.999999);
    return 0.19 * log((1.0 - bounded) / bounded);
}

// A mask in [0, 1] over about `share` of the tile, where the noise is highest.
float patches(float field, float share, float softness) {
    return ease(-softness, softness, field - levelFor(share));
}
