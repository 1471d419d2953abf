// Random numbers from integers alone. `layer` picks a stream, and the asset's seed changes all.

// The RXS-M-XS output function of O'Neill's PCG, after one step of its generator.
uint pcg(uint value) {
    uint state = value * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// Internal.
uint layerKey(int layer) { return pcg(bakeSeed + uint(layer) * 2654435769u); }

// Four numbers in (0, 1), in steps of 1/256.
// Internal.
vec4 quarters(uint bits) {
    return (vec4(ivec4(uvec4(bits, bits >> 8u, bits >> 16u, bits >> 24u) & 255u)) + 0.5) / 256.0;
}

// The bits of one whole-numbered cell, in a grid that repeats every `period` cells.
// Internal.
uint cellBits(vec2 cell, vec2 period, uint key) {
    ivec2 wrapped = ivec2(mod(cell, period));
    return pcg(uint(wrapped.x) + pcg(uint(wrapped.y) + key));
}

// In [0, 1).
float hash(vec2 cell, vec2 period, int layer) {
    return float(int(cellBits(cell, period, layerKey(layer)) >> 8u)) / 16777216.0;
}

vec4 hash4(vec2 cell, vec2 period, int layer) {
    return quarters(cellBits(cell, period, layerKey(layer)));
}
