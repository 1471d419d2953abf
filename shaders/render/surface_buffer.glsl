// The surface buffer holds, in twelve bytes a sample, all that the lighting pass needs. The first
// target is the albedo's square root and the metalness, which decals blend into; the second packs
// the rest into two words.
#include "shaders/render/frame.glsl"

struct Surface {
    vec3 albedo;
    float metalness;
    vec3 normal;
    vec3 faceNormal;  // before normal mapping
    float roughness;
    float occlusion;
    float emission;  // times the albedo
    float variation;
    float wetness;  // how much rain it takes
    float porosity;
    bool mirrors;  // level enough to show the planar reflection
    float breadth;  // 0 to 3: its faces are at least kRibWidth wide, times 3 to this power
};

// Octahedral, about +Y, with an even number of steps so that straight up is exact.
uint packDirection(vec3 direction, int bits) {
    vec2 folded = direction.xz * (1.0 / (abs(direction.x) + abs(direction.y) + abs(direction.z)));
    vec2 signs = mix(vec2(-1.0), vec2(1.0), greaterThanEqual(folded, vec2(0.0)));
    folded = direction.y < 0.0 ? (1.0 - abs(folded.yx)) * signs : folded;
    float middle = float((1 << (bits - 1)) - 1);
    ivec2 steps = ivec2(folded * middle + (middle + 0.5));
    return uint(steps.x | (steps.y << bits));
}

vec3 unpackDirection(uint word, int bits) {
    float middle = float((1 << (bits - 1)) - 1);
    vec2 folded = (vec2(ivec2(word, word >> bits) & ((1 << bits) - 1)) - middle) * (1.0 / middle);
    float y = 1.0 - abs(folded.x) - abs(folded.y);
    folded += mix(vec2(min(y, 0.0)), vec2(-min(y, 0.0)), lessThan(folded, vec2(0.0)));
    return normalize(vec3(folded.x, y, folded.y));
}

uint packUnit(float value, int offset, int bits) {
    return uint(int(saturate(value) * float((1 << bits) - 1) + 0.5)) << offset;
}

float unpackUnit(uint word, int offset, int bits) {
    return float(int(word >> offset) & ((1 << bits) - 1)) * (1.0 / float((1 << bits) - 1));
}

const float kBrightestEmission = 64.0;

// The six bits of the emission hold the breadth instead, where they would count no further.
const float kBroadest = 3.0;

// The bits of the two words that are the same all over a material.
uvec2 packTraits(Surface surface) {
    uint emission = packUnit(sqrt(sqrt(surface.emission * (1.0 / kBrightestEmission))), 0, 6);
    return uvec2(packUnit(surface.variation, 29, 3),
                 (emission > uint(kBroadest) ? emission : uint(surface.breadth)) << 19 |
                     packUnit(surface.wetness, 25, 3) | packUnit(surface.porosity, 28, 3) |
                     (surface.mirrors ? 0x80000000u : 0u));
}

// Its normals may have any length.
void packSurface(Surface surface, uvec2 traits, out vec4 colour, out uvec2 words) {
    colour = vec4(sqrt(saturate(surface.albedo)), surface.metalness);
    words = traits | uvec2(packDirection(surface.normal, 11) | packUnit(surface.roughness, 22, 7),
                           packDirection(surface.faceNormal, 7) | packUnit(surface.occlusion, 14, 5));
}

void packSurface(Surface surface, out vec4 colour, out uvec2 words) {
    packSurface(surface, packTraits(surface), colour, words);
}

Surface unpackSurface(vec4 colour, uvec2 words) {
    Surface surface;
    surface.albedo = colour.rgb * colour.rgb;
    surface.metalness = colour.a;
    surface.normal = unpackDirection(words.x, 11);
    surface.roughness = unpackUnit(words.x, 22, 7);
    surface.variation = unpackUnit(words.x, 29, 3);
    surface.faceNormal = unpackDirection(words.y, 7);
    surface.occlusion = unpackUnit(words.y, 14, 5);
    float steps = float(int(words.y >> 19) & 63);
    surface.emission = steps > kBroadest ? square(square(steps * (1.0 / 63.0))) * kBrightestEmission : 0.0;
    surface.breadth = steps > kBroadest ? 0.0 : steps;
    surface.wetness = unpackUnit(words.y, 25, 3);
    surface.porosity = unpackUnit(words.y, 28, 3);
    surface.mirrors = words.y >= 0x80000000u;
    return surface;
}

// Rises to 1 as a pixel comes to span a whole face, from afar or from the side. With one
// sample a pixel, the glint on such a face would break into dashes.
float thinnessOf(Surface surface, vec3 toEye, float range) {
    float span = range * view.pixelAngle / max(dot(surface.faceNormal, toEye), 0.02);  // metres
    float width = kRibWidth * (surface.breadth > 1.5 ? 18.0 * surface.breadth - 27.0 : 1.0 + 2.0 * surface.breadth);
    return surface.mirrors ? 0.0 : ramp(0.3, 1.0, span / width);
}

// Ribs stand upright, and what faces the sky keeps most of its sheen.
void roughenWhatIsThin(inout Surface surface, vec3 toEye, float range) {
    float most = 0.52 - 0.25 * saturate(surface.faceNormal.y);
    surface.roughness = max(surface.roughness, most * thinnessOf(surface, toEye, range));
}

// Dry, matt and facing `normal`.
Surface plainSurface(vec3 albedo, vec3 normal) {
    return Surface(albedo, 0.0, normal, normal, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, false, 0.0);
}
