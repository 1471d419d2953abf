// Exact counterparts of the built-ins that take floats apart and pack them. Ties round to even.
// As the specification allows, a denormal float counts as zero.

float salt_frexp(float x, out int exponent) {
    uint bits = floatBitsToUint(x);
    int biased = int((bits >> 23u) & 255u);
    exponent = biased == 0 ? 0 : biased - 126;
    return uintBitsToFloat(biased == 0 ? bits & 0x80000000u : (bits & 0x807FFFFFu) | 0x3F000000u);
}

float salt_ldexp(float x, int exponent) {
    uint bits = floatBitsToUint(x);
    int biased = int((bits >> 23u) & 255u);
    int moved = biased == 0 ? 0 : clamp(biased + clamp(exponent, -255, 255), 0, 255);
    uint kept = bits & (moved == 0 || moved == 255 ? 0x80000000u : 0x807FFFFFu);
    return biased == 255 ? x : uintBitsToFloat(kept | uint(moved) << 23u);
}

#define SALT_WIDER(N, FIRST, REST)                                                          \
    vec##N salt_frexp(vec##N x, out ivec##N exponent) {                                     \
        return vec##N(salt_frexp(x.FIRST, exponent.FIRST), salt_frexp(x.REST, exponent.REST)); \
    }                                                                                       \
    vec##N salt_ldexp(vec##N x, ivec##N exponent) {                                         \
        return vec##N(salt_ldexp(x.FIRST, exponent.FIRST), salt_ldexp(x.REST, exponent.REST)); \
    }

SALT_WIDER(2, x, y)
SALT_WIDER(3, xy, z)
SALT_WIDER(4, xy, zw)

// A NaN packs as `least`.
uvec4 salt_steps(vec4 x, float least, float steps) {
    return uvec4(ivec4(salt_roundEven(salt_min(salt_max(vec4(least), x), 1.0) * steps)));
}

uint salt_joinHalves(uvec2 parts) { return (parts.x & 0xFFFFu) | parts.y << 16u; }

uint salt_joinBytes(uvec4 parts) {
    uvec4 placed = (parts & 255u) << uvec4(0, 8, 16, 24);
    return placed.x | placed.y | placed.z | placed.w;
}

uint salt_packUnorm2x16(vec2 x) { return salt_joinHalves(salt_steps(x.xyxy, 0.0, 65535.0).xy); }
uint salt_packSnorm2x16(vec2 x) { return salt_joinHalves(salt_steps(x.xyxy, -1.0, 32767.0).xy); }
uint salt_packUnorm4x8(vec4 x) { return salt_joinBytes(salt_steps(x, 0.0, 255.0)); }
uint salt_packSnorm4x8(vec4 x) { return salt_joinBytes(salt_steps(x, -1.0, 127.0)); }

vec2 salt_unpackUnorm2x16(uint bits) { return vec2(ivec2(bits & 0xFFFFu, bits >> 16u)) / 65535.0; }

vec2 salt_unpackSnorm2x16(uint bits) {
    return salt_max(vec2(ivec2(bits << 16u, bits) >> 16) / 32767.0, -1.0);
}

vec4 salt_unpackUnorm4x8(uint bits) {
    return vec4(ivec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u)) / 255.0;
}

vec4 salt_unpackSnorm4x8(uint bits) {
    return salt_max(vec4(ivec4(uvec4(bits) << uvec4(24, 16, 8, 0)) >> 24) / 127.0, -1.0);
}

uint salt_toHalf(float x) {
    const uint kLeastNormalHalf = 0x38800000u;
    const uint kExponentShift = 112u << 23u;
    uint magnitude = floatBitsToUint(x) & 0x7FFFFFFFu;
    uint rounded = (magnitude - kExponentShift + 0xFFFu + ((magnitude >> 13u) & 1u)) >> 13u;
    uint bits = magnitude < kLeastNormalHalf ? uint(salt_int(salt_roundEven(abs(x) * 16777216.0)))
                                             : min(rounded, 0x7C00u);
    return magnitude > 0x7F800000u ? 0x7E00u : bits | ((floatBitsToUint(x) >> 16u) & 0x8000u);
}

float salt_fromHalf(uint bits) {
    uint magnitude = bits & 0x7FFFu;
    uint widened = (magnitude << 13u) + ((magnitude < 0x7C00u ? 112u : 224u) << 23u);
    uint small = floatBitsToUint(float(int(magnitude)) / 16777216.0);
    return uintBitsToFloat((magnitude < 0x400u ? small : widened) | (bits & 0x8000u) << 16u);
}

uint salt_packHalf2x16(vec2 x) { return salt_toHalf(x.x) | salt_toHalf(x.y) << 16u; }
vec2 salt_unpackHalf2x16(uint bits) { return vec2(salt_fromHalf(bits), salt_fromHalf(bits >> 16u)); }
