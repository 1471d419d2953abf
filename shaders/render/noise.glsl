// Arithmetic noise: on a software driver it costs less than a texture fetch.

uint scramble(uint bits) {
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    return bits ^ (bits >> 13);
}

uint hashCell(ivec2 cell) {
    return scramble(uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x85EBCA77u);
}

// Four values in [0, 1), of eight bits each.
vec4 randomOf(ivec2 cell) {
    return vec4(ivec4(uvec4(hashCell(cell)) >> uvec4(0, 8, 16, 24)) & 255) / 256.0;
}

// Four values in [0, 1), of sixteen bits each.
vec4 randomOf(int index) {
    uint first = scramble(hashCell(ivec2(index, 17)));
    uint second = scramble(first * 0x9E3779B1u + 1u);
    return vec4(ivec4(uvec4(first, first >> 16, second, second >> 16) & 65535u)) / 65536.0;
}

float latticeValue(ivec2 cell) { return float(int(hashCell(cell) >> 8)) / 16777216.0; }

// Smooth, in [0, 1].
float valueNoise(vec2 point) {
    vec2 corner = floor(point);
    ivec2 cell = ivec2(corner);
    vec2 t = point - corner;
    t = t * t * (3.0 - 2.0 * t);
    return mix(mix(latticeValue(cell), latticeValue(cell + ivec2(1, 0)), t.x),
               mix(latticeValue(cell + ivec2(0, 1)), latticeValue(cell + ivec2(1, 1)), t.x), t.y);
}
