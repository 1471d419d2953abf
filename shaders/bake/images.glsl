// Exact filtering. All images lie in one buffer, which opens with 16 slots for each: its mips, and
// last a copy that is no larger than what is being baked. A slot holds the level's first texel,
// width, height and flags.

struct salt_sampler2D { int image; };

uniform usamplerBuffer salt_texels;

const int salt_kFitted = 15;
const int salt_kClamp = 1;
const int salt_kMirror = 2;
const int salt_kNearest = 4;
const int salt_kAlphaIsTint = 8;

ivec4 salt_slotOf(salt_sampler2D s, int level) {
    return ivec4(texelFetch(salt_texels, s.image * (salt_kFitted + 1) + level));
}

ivec4 salt_mipOf(salt_sampler2D s, int level) {
    return salt_slotOf(s, clamp(level, 0, salt_kFitted - 1));
}

bool salt_alphaIsTint(salt_sampler2D s) { return (salt_slotOf(s, 0).w & salt_kAlphaIsTint) != 0; }

// Brings a whole-numbered place into the level. A NaN becomes 0.
ivec2 salt_wrapped(ivec4 slot, vec2 place) {
    vec2 size = vec2(slot.yz);
    bool mirrors = (slot.w & salt_kMirror) != 0;
    vec2 turned = salt_mod(place, mirrors ? 2.0 * size : size);
    turned = mix(turned, 2.0 * size - 1.0 - turned, greaterThanEqual(turned, size));
    turned = (slot.w & salt_kClamp) != 0 ? place : turned;
    return ivec2(salt_min(salt_max(vec2(0.0), turned), size - 1.0));
}

vec4 salt_texelAt(ivec4 slot, ivec2 place) {
    return uintBitsToFloat(texelFetch(salt_texels, slot.x + place.y * slot.y + place.x));
}

// The four texels round uv, in textureGather's order, and how far across them it lies.
mat4 salt_around(ivec4 slot, vec2 uv, ivec2 offset, out vec2 share) {
    vec2 place = uv * vec2(slot.yz) - 0.5 + vec2(offset);
    vec2 corner = floor(place);
    share = place - corner;
    ivec2 low = salt_wrapped(slot, corner);
    ivec2 high = salt_wrapped(slot, corner + 1.0);
    return mat4(salt_texelAt(slot, ivec2(low.x, high.y)), salt_texelAt(slot, high),
                salt_texelAt(slot, ivec2(high.x, low.y)), salt_texelAt(slot, low));
}

vec4 salt_filtered(ivec4 slot, vec2 uv, ivec2 offset) {
    vec2 share;
    mat4 corners = salt_around(slot, uv, offset, share);
    share = (slot.w & salt_kNearest) != 0 ? step(0.5, share) : share;
    return salt_mix(salt_mix(corners[3], corners[2], share.x),
                    salt_mix(corners[0], corners[1], share.x), share.y);
}

ivec2 salt_textureSize(salt_sampler2D s, int level) { return salt_mipOf(s, level).yz; }

int salt_textureQueryLevels(salt_sampler2D s) {
    ivec2 size = salt_textureSize(s, 0);
    return findMSB(max(size.x, size.y)) + 1;
}

// Past the edges, where GLSL promises nothing, it wraps as the image does.
vec4 salt_texelFetch(salt_sampler2D s, ivec2 place, int level) {
    ivec4 slot = salt_mipOf(s, level);
    return salt_texelAt(slot, salt_wrapped(slot, vec2(place)));
}

vec4 salt_texelFetchOffset(salt_sampler2D s, ivec2 place, int level, ivec2 offset) {
    return salt_texelFetch(s, place + offset, level);
}

vec4 salt_textureLodOffset(salt_sampler2D s, vec2 uv, float level, ivec2 offset) {
    float bounded = salt_min(salt_max(0.0, level), float(salt_kFitted - 1));
    int finer = int(bounded);
    return salt_mix(salt_filtered(salt_mipOf(s, finer), uv, offset),
                    salt_filtered(salt_mipOf(s, finer + 1), uv, offset), salt_fract(bounded));
}

vec4 salt_textureLod(salt_sampler2D s, vec2 uv, float level) {
    return salt_textureLodOffset(s, uv, level, ivec2(0));
}

float salt_levelOf(salt_sampler2D s, vec2 across, vec2 down) {
    vec2 size = vec2(salt_textureSize(s, 0));
    return salt_log2(salt_max(salt_length(across * size), salt_length(down * size)));
}

vec4 salt_textureGradOffset(salt_sampler2D s, vec2 uv, vec2 across, vec2 down, ivec2 offset) {
    return salt_textureLodOffset(s, uv, salt_levelOf(s, across, down), offset);
}

vec4 salt_textureGrad(salt_sampler2D s, vec2 uv, vec2 across, vec2 down) {
    return salt_textureGradOffset(s, uv, across, down, ivec2(0));
}

vec4 salt_textureOffset(salt_sampler2D s, vec2 uv, ivec2 offset) {
    return salt_filtered(salt_slotOf(s, salt_kFitted), uv, offset);
}

vec4 salt_textureOffset(salt_sampler2D s, vec2 uv, ivec2 offset, float bias) {
    float level = salt_levelOf(s, vec2(1.0 / bakeSize.x, 0.0), vec2(0.0, 1.0 / bakeSize.y));
    return salt_textureLodOffset(s, uv, level + bias, offset);
}

vec4 salt_texture(salt_sampler2D s, vec2 uv) { return salt_textureOffset(s, uv, ivec2(0)); }

vec4 salt_texture(salt_sampler2D s, vec2 uv, float bias) {
    return salt_textureOffset(s, uv, ivec2(0), bias);
}

vec4 salt_texture2D(salt_sampler2D s, vec2 uv) { return salt_texture(s, uv); }
vec4 salt_texture2D(salt_sampler2D s, vec2 uv, float bias) { return salt_texture(s, uv, bias); }
vec4 salt_textureProj(salt_sampler2D s, vec3 uv) { return salt_texture(s, uv.xy / uv.z); }
vec4 salt_textureProj(salt_sampler2D s, vec4 uv) { return salt_texture(s, uv.xy / uv.w); }

vec4 salt_textureGatherOffset(salt_sampler2D s, vec2 uv, ivec2 offset, int channel) {
    vec2 share;
    return transpose(salt_around(salt_mipOf(s, 0), uv, offset, share))[channel & 3];
}

vec4 salt_textureGatherOffset(salt_sampler2D s, vec2 uv, ivec2 offset) {
    return salt_textureGatherOffset(s, uv, offset, 0);
}

vec4 salt_textureGather(salt_sampler2D s, vec2 uv, int channel) {
    return salt_textureGatherOffset(s, uv, ivec2(0), channel);
}

vec4 salt_textureGather(salt_sampler2D s, vec2 uv) { return salt_textureGather(s, uv, 0); }
