// Filtered reads of the baked environment and probes. A software driver has them in the wide texels
// of runtime/engine/render/software_light.hpp.
#include "shaders/render/frame.glsl"

struct Probes {
    vec4 mean;
    vec3 slope;
    vec3 where;  // in the volumes
};

vec3 gradientAt(sampler3D volume, vec3 where) {
    return textureLod(volume, where, 0.0).xyz * (255.0 / 64.0) - 2.0;
}

vec3 probeGridAt(vec3 position) {
    return clamp((position - world.probeOrigin) * world.probesPerMetre, vec3(0.0),
                 world.probeCounts - 1.0);
}

// Moves a place in a cell so that no probe behind a wall takes part.
vec3 onItsSide(vec3 within, vec3 walls) {
    return mix(within, step(walls, within), greaterThan(walls, vec3(0.0)));
}

#ifdef SOFTWARE

layout(binding = kEnvironmentUnit) uniform usampler3D environmentMap;
layout(binding = kLightMeanUnit) uniform usampler3D probeMap;

// A half float's bits, put where a float has them, make a number that is this many times too small.
const float kHalfBias = 5.192296858534828e33;

vec3 shortHalvesOf(uint word) {
    return uintBitsToFloat(uvec3(word << 17, word << 6, word >> 4) &
                           uvec3(0x0FFE0000u, 0x0FFE0000u, 0x0FFC0000u));
}

vec3 blended(uvec4 corners, vec4 weights) {
    return (shortHalvesOf(corners.x) * weights.x + shortHalvesOf(corners.y) * weights.y) +
           (shortHalvesOf(corners.z) * weights.z + shortHalvesOf(corners.w) * weights.w);
}

vec3 environmentAt(vec2 uv, float roughness) {
    vec3 size = vec3(textureSize(environmentMap, 0));
    vec3 place = vec3(uv * size.xy - 0.5, roughness * (size.z - 1.0));
    place.xy = vec2(place.x < 0.0 ? place.x + size.x : place.x, max(place.y, 0.0));
    vec3 corner = floor(place);
    vec3 t = place - corner;
    vec2 rows = vec2(1.0 - t.y, t.y) * kHalfBias;
    vec4 weights = rows.xxyy * vec2(1.0 - t.x, t.x).xyxy;
    vec3 texel = 1.0 / size;
    vec3 where = (corner + 0.5) * texel;
    return mix(blended(textureLod(environmentMap, where, 0.0), weights),
               blended(textureLod(environmentMap, where + vec3(0.0, 0.0, texel.z), 0.0), weights),
               t.z);
}

vec3 bytesOf(uint word) { return vec3(ivec3(uvec3(word, word >> 8, word >> 16) & 255u)); }

void addProbe(inout Probes sum, uvec4 words, float weight) {
    sum.mean += uintBitsToFloat(uvec4(words.x << 13, words.x >> 3, words.y << 13, words.y >> 3) &
                                0x0FFFE000u) * (weight * kHalfBias);
    sum.slope += bytesOf(words.z) * weight;
}

Probes probesAt(vec3 position) {
    vec3 inGrid = probeGridAt(position);
    vec3 cell = floor(inGrid);
    vec3 texel = 1.0 / world.probeCounts;
    vec3 where = (cell + 0.5) * texel;
    uvec4 first = textureLod(probeMap, where, 0.0);
    vec3 t = onItsSide(inGrid - cell, bytesOf(first.w) * (1.0 / 255.0));
    Probes sum = Probes(vec4(0.0), vec3(0.0), where + t * texel);
#ifdef FULL
    for (int corner = 0; corner < 8; ++corner) {
        vec3 offset = vec3(ivec3(corner) >> ivec3(0, 1, 2) & 1);
        vec3 shares = mix(1.0 - t, t, offset);
        addProbe(sum, corner == 0 ? first : textureLod(probeMap, where + offset * texel, 0.0),
                 shares.x * shares.y * shares.z);
    }
#else
    // Six tetrahedra share the cell's diagonal, and only the four corners of one are blended.
    float most = max(t.x, max(t.y, t.z));
    float least = min(t.x, min(t.y, t.z));
    float middle = t.x + t.y + t.z - most - least;
    addProbe(sum, first, 1.0 - most);
    addProbe(sum, textureLod(probeMap, mix(where, where + texel, equal(t, vec3(most))), 0.0), most - middle);
    addProbe(sum, textureLod(probeMap, mix(where + texel, where, equal(t, vec3(least))), 0.0), middle - least);
    addProbe(sum, textureLod(probeMap, where + texel, 0.0), least);
#endif
    sum.slope = sum.slope * (1.0 / 64.0) - 2.0;
    return sum;
}

#else

layout(binding = kEnvironmentUnit) uniform sampler3D environmentMap;
layout(binding = kLightMeanUnit) uniform sampler3D lightMeans;
layout(binding = kLightSlopeUnit) uniform sampler3D lightSlopes;
layout(binding = kLightWallsUnit) uniform sampler3D lightWalls;

vec3 environmentAt(vec2 uv, float roughness) {
    float slices = float(textureSize(environmentMap, 0).z);
    return textureLod(environmentMap, vec3(uv, (0.5 + roughness * (slices - 1.0)) / slices), 0.0).rgb;
}

Probes probesAt(vec3 position) {
    vec3 inGrid = probeGridAt(position);
    vec3 cell = floor(inGrid);
    vec3 within = onItsSide(inGrid - cell, texelFetch(lightWalls, ivec3(cell), 0).xyz);
    vec3 where = (cell + within + 0.5) / world.probeCounts;
    return Probes(textureLod(lightMeans, where, 0.0), gradientAt(lightSlopes, where), where);
}

#endif
