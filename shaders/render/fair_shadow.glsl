// Under a fair sky the sun is strong, so its shadows must hold up close by and far away.
#include "shaders/render/noise.glsl"
#include "shaders/render/shadow.glsl"

layout(binding = kFarShadowUnit) uniform sampler2DShadow farShadowMap;

const float kCloudShadowSize = 420.0;  // metres

// Four taps round off the texels' steps, and the edge is then drawn tight again.
float crispSunlight(vec3 position, vec3 faceNormal) {
    // At `low`, a coarse level of detail may lie this much further below the one that cast.
    float sunk = distance(position, view.eye) * view.pixelAngle;
    vec3 place = shadowPlace(liftedOff(position, faceNormal) + faceNormal * sunk);
    vec3 facing = mat3(world.shadowFromWorld) * faceNormal * world.shadowSpan;
    vec2 slope = -facing.xy / max(facing.z, 0.1);
    vec3 reach = (0.62 * world.shadowTexel) / world.shadowSpan;
    vec3 across = vec3(1.0, 0.0, slope.x) * reach;
    vec3 upward = vec3(0.0, 1.0, slope.y) * reach;
    const vec3 least = vec3(-1.0, -1.0, 0.0);
    float lit = borderedTexel(shadowMap, max(place + across + upward, least)) +
                borderedTexel(shadowMap, max(place + across - upward, least)) +
                borderedTexel(shadowMap, max(place - across + upward, least)) +
                borderedTexel(shadowMap, max(place - across - upward, least));
    return ease(0.5, 3.7, lit);
}

// 1 within the level's own map. Outside it, what the land and the clouds let through.
float farSunlight(vec3 position, vec3 faceNormal, float range) {
    float lift = 1.3 * world.farShadowTexel + 1.5 * range * view.pixelAngle;
    vec3 near = (world.shadowFromWorld * vec4(position, 1.0)).xyz;
    vec3 place = (near + mat3(world.shadowFromWorld) * faceNormal * lift) * world.farShadowScale +
                 world.farShadowOffset;
    float lit = borderedTexel(farShadowMap, vec3(place.xy, max(place.z, 0.0)));
    float outside = largest(abs(near - 0.5));
    vec2 drifted = position.xz - world.wind * world.time;
    float cloud = ease(0.0, 0.16, sqrt(0.6 * world.cloud) -
                                      valueNoise(drifted * (1.0 / kCloudShadowSize)));
    return mix(1.0, lit, ramp(0.485, 0.498, outside)) *
           (1.0 - 0.8 * cloud * ramp(0.9, 1.8, outside));
}
