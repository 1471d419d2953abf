// Reads the baked sky and irradiance volume; common/cache/light/light_maps.hpp says what they hold.
#include "shaders/render/frame.glsl"
#include "shaders/render/light_tables.glsl"

layout(binding = kSkyUnit) uniform sampler2D skyMap;
layout(binding = kLightWarmthUnit) uniform sampler3D lightWarmths;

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
    return environmentAt(vec2(at.x, 0.5 - 0.5 * sign(direction.y) * at.y), roughness) +
           lightningFill(direction);
}

struct Ambient {
    vec3 light;           // the radiance of a white matt surface
    float skyVisibility;  // roughly, along the reflection
    vec3 mean;
    vec3 slope;  // toward where most of it comes from: 2 long, if all comes from one lamp
};

// 0 inside the volume, rising to 1 a few probes beyond its sides or its top.
float beyondProbes(vec3 position) {
    vec3 inGrid = (position - world.probeOrigin) * world.probesPerMetre;
    return ramp(-1.0, 1.5,
                largest(max(inGrid - world.probeCounts, vec3(-inGrid.xz - 1.0, -1.0).xzy)));
}

// The mean light at a point in the air, for smoke, rain and fog. Alpha is the share of open sky.
vec4 airLight(vec3 position) {
    vec4 mean = mix(probesAt(position).mean, world.openMean, beyondProbes(position));
    return vec4(mean.rgb + kLightningColour * (0.3 * world.lightning * mean.a), mean.a);
}

Ambient ambientAt(vec3 position, vec3 normal, vec3 faceNormal, vec3 reflected) {
    Probes probes = probesAt(position + faceNormal * world.probeLift);
    float beyond = beyondProbes(position);
    vec4 mean = mix(probes.mean, world.openMean, beyond);
    vec3 slope = mix(probes.slope, world.openSlope.xyz, beyond);
    vec3 gain = vec3(1.0 + dot(normal, slope));
#ifndef LEAN
    vec3 warmth = mix(gradientAt(lightWarmths, probes.where), world.openWarmth, beyond);
    gain += vec3(1.0, 0.0, -1.0) * dot(normal, warmth);
#elif defined(FAIR)
    // Blue from above and warm from below, as in the open air, saves reading a volume.
    gain += vec3(1.0, 0.0, -1.0) * (dot(normal, world.openWarmth) * ramp(0.0, 0.5, mean.a));
#endif
    // The first order rings: it goes negative opposite a strong light, where a little still falls.
    vec3 light = mean.rgb * max(gain, 0.3 + 0.15 * gain) + lightningFill(normal) * mean.a;
    float open = mean.a * (1.0 + 0.5 * dot(reflected, slope));
    return Ambient(max(light, 0.0), ease(0.02, 0.7, open), mean.rgb, slope);
}
