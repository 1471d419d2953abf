// Reads the baked sky and irradiance volume; common/cache/light/light_maps.hpp says what they hold.
#include "shaders/render/frame.glsl"

layout(binding = kSkyUnit) uniform sampler2D skyMap;
layout(binding = kEnvironmentUnit) uniform sampler3D environmentMap;
layout(binding = kLightMeanUnit) uniform sampler3D lightMeans;
layout(binding = kLightSlopeUnit) uniform sampler3D lightSlopes;
layout(binding = kLightWarmthUnit) uniform sampler3D lightWarmths;
layout(binding = kLightWallsUnit) uniform sampler3D lightWalls;

const vec3 kLightningColour = vec3(0.75, 0.85, 1.2);

vec2 skyCoordinates(vec3 direction) {
    return vec2(0.5 + atan(-direction.x, 1e-9 - direction.z) * (1.0 / kTau), sqrt(abs(direction.y)));
}

vec3 lightningFill(vec3 direction) {
    return kLightningColour * world.lightning *
           (0.55 + 0.45 * dot(direction, world.lightningDirection));
}

// What the eye sees, with the sun's disc. In a fair sky, alpha is the share of cloud.
vec4 skyAt(vec3 direction) {
    vec2 at = skyCoordinates(vec3(direction.x, max(direction.y, 0.0), direction.z));
    vec4 sky = textureLod(skyMap, vec2(at.x, 1.0 - at.y), 0.0);
    float near = square(square(square(saturate(dot(direction, world.lightningDirection)))));
    return vec4(sky.rgb + kLightningColour * world.lightning * sky.a * (0.6 + 9.0 * near * near),
                sky.a);
}

// What a surface of this roughness reflects, without the sun.
vec3 skyEnvironment(vec3 direction, float roughness) {
    vec2 at = skyCoordinates(direction);
    float slices = float(textureSize(environmentMap, 0).z);
    vec3 where = vec3(at.x, 0.5 - 0.5 * sign(direction.y) * at.y,
                      (0.5 + roughness * (slices - 1.0)) / slices);
    return textureLod(environmentMap, where, 0.0).rgb + lightningFill(direction);
}

struct Ambient {
    vec3 light;           // the radiance of a white matt surface
    float skyVisibility;  // roughly, along the reflection
    vec3 mean;
    vec3 slope;  // toward where most of it comes from: 2 long, if all comes from one lamp
};

// Where to read the volume for a point, so that no probe behind a wall takes part.
vec3 probeCoordinates(vec3 position) {
    vec3 inGrid = clamp((position - world.probeOrigin) * world.probesPerMetre, vec3(0.0),
                        world.probeCounts - 1.0);
    vec3 cell = floor(inGrid);
    vec3 within = inGrid - cell;
    vec3 walls = texelFetch(lightWalls, ivec3(cell), 0).xyz;
    within = mix(within, step(walls, within), greaterThan(walls, vec3(0.0)));
    return (cell + within + 0.5) / world.probeCounts;
}

// 0 inside the volume, rising to 1 a few probes beyond its sides or its top.
float beyondProbes(vec3 position) {
    vec3 inGrid = (position - world.probeOrigin) * world.probesPerMetre;
    return ramp(-1.0, 1.5,
                largest(max(inGrid - world.probeCounts, vec3(-inGrid.xz - 1.0, -1.0).xzy)));
}

vec3 readGradient(sampler3D volume, vec3 where, vec3 open, float beyond) {
    return mix(textureLod(volume, where, 0.0).xyz * (255.0 / 64.0) - 2.0, open, beyond);
}

// The mean light at a point in the air, for smoke, rain and fog. Alpha is the share of open sky.
vec4 airLight(vec3 position) {
    vec4 mean = mix(textureLod(lightMeans, probeCoordinates(position), 0.0), world.openMean,
                    beyondProbes(position));
    return vec4(mean.rgb + kLightningColour * (0.3 * world.lightning * mean.a), mean.a);
}

Ambient ambientAt(vec3 position, vec3 normal, vec3 faceNormal, vec3 reflected) {
    vec3 where = probeCoordinates(position + faceNormal * world.probeLift);
    float beyond = beyondProbes(position);
    vec4 mean = mix(textureLod(lightMeans, where, 0.0), world.openMean, beyond);
    vec3 slope = readGradient(lightSlopes, where, world.openSlope.xyz, beyond);
    vec3 gain = vec3(1.0 + dot(normal, slope));
#ifndef LEAN
    gain += vec3(1.0, 0.0, -1.0) *
            dot(normal, readGradient(lightWarmths, where, world.openWarmth, beyond));
#endif
    // The first order rings: it goes negative opposite a strong light, where a little still falls.
    vec3 light = mean.rgb * max(gain, 0.3 + 0.15 * gain) + lightningFill(normal) * mean.a;
    float open = mean.a * (1.0 + 0.5 * dot(reflected, slope));
    return Ambient(max(light, 0.0), ease(0.02, 0.7, open), mean.rgb, slope);
}
