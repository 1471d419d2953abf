// The light that leaves a surface toward the eye.
#include "shaders/render/ambient.glsl"
#include "shaders/render/brdf.glsl"
#include "shaders/render/shadow.glsl"
#include "shaders/render/surface_buffer.glsl"

// Brighter highlights would only flicker.
const float kBrightestHighlight = 24.0;
// Under a low sun, a rough wet surface would glare all over and lose its grain.
const float kBrightestSheen = 1.8;
const float kGroundSheen = 0.2;  // at a low sun, stones shade most of one another
// More than real water's, so that puddles show their picture at the player's feet too.
const float kWaterReflectance = 0.1;
const float kLampRadius = 0.03;  // apparent

// The light that arrives from one of the pool's lights, and from which direction.
vec3 pointLight(int index, vec3 position, out vec3 toLight) {
    LightUniforms light = world.lights[index];
    toLight = light.position - position;
    float distanceSquared = max(dot(toLight, toLight), 1e-4);
    toLight *= inversesqrt(distanceSquared);
    float window = square(saturate(1.0 - square(distanceSquared * light.inverseRangeSquared)));
    float edge = (1.0 - light.cosineCone) * 0.5;
    float cone = light.cosineCone > -1.0
                     ? ease(0.0, edge, dot(-toLight, light.direction) - light.cosineCone)
                     : 1.0;
    return light.colour * (window * cone / (distanceSquared + 0.25));
}

// 1 where water stands on the ground.
float standingWater(Surface surface) {
    return surface.mirrors ? ramp(0.3, 0.08, surface.roughness) : 0.0;
}

// 1 where a reflection is a sheen rather than an image.
float sheenOf(Surface surface) {
    return ease(0.04, 0.2, surface.roughness) * (1.0 - surface.metalness);
}

vec3 sunHighlight(Surface surface, vec3 position, vec3 toEye, vec3 reflectance) {
    float sheen = sheenOf(surface);
    // On wet ground, only the water between the stones catches the sun.
    float wetGround = surface.mirrors ? ramp(0.65, 0.45, surface.roughness) : 0.0;
    float roughness = mix(surface.roughness, min(surface.roughness, 0.16 + 0.3 * surface.roughness),
                          wetGround);
    vec3 highlight =
        specularGgx(surface.normal, toEye, world.sunDirection, roughness, reflectance, kSunRadius);
    // GGX's long tail would veil what a puddle mirrors.
    highlight *= (highlight.g + 1e-4) / (highlight.g + 1e-4 + 0.6 * square(standingWater(surface)));
    highlight *= mix(1.0, kGroundSheen, sheen * wetGround);
    // Far off, glints on ribs and rails are finer than a pixel, and would shimmer.
    float pixelWidth = distance(position, view.eye) * view.pixelAngle;
    float damping = mix(1.0 / kBrightestHighlight, 1.0 / kBrightestSheen, sheen) +
                    (surface.mirrors ? 0.0 : 6.0 * ramp(0.018, 0.06, pixelWidth));
    return highlight * (mix(1.0, square(surface.occlusion), sheen) / (1.0 + highlight.g * damping));
}

// `mirror` is the planar reflection, and its alpha how far it replaces the environment's. With
// LEAN, its colour is still to be lit.
vec3 shade(Surface surface, vec3 position, vec3 toEye, float sunlight, vec4 mirror) {
    vec3 normal = surface.normal;
    float cosEye = saturate(dot(normal, toEye));
    float dielectric = mix(kDielectricReflectance, kWaterReflectance, standingWater(surface));
    vec3 reflectance = mix(vec3(dielectric), surface.albedo, surface.metalness);
    vec3 specular = specularAlbedo(reflectance, surface.roughness, cosEye);
    vec3 diffuse = surface.albedo * (1.0 - surface.metalness) * (1.0 - specular);

    // A rough surface reflects from nearer its normal than a mirror does.
    vec3 reflected = normalize(mix(reflect(-toEye, normal), normal,
                                   square(square(surface.roughness)) + 1e-3));
    vec3 nearerTheEye = position + toEye * (0.5 * world.probeLift);
    Ambient ambient = ambientAt(nearerTheEye, normal, surface.faceNormal, reflected);
    // Where the sky is hidden, what is reflected instead is a little darker than the light here.
    vec3 surroundings = mix(0.6 * ambient.light, skyEnvironment(reflected, surface.roughness),
                            ambient.skyVisibility);
    surroundings *= mix(1.0, surface.occlusion, 0.4 + 0.6 * surface.roughness);
#ifdef LEAN
    mirror.rgb *= ambient.light;
#endif
    mirror.rgb *= mix(1.0, 0.8 * surface.occlusion, sheenOf(surface));
    vec3 radiance = diffuse * ambient.light * surface.occlusion +
                    specular * mix(surroundings, mirror.rgb, mirror.a);

    // A normal map cannot turn a face that looks away from the sun toward it.
    sunlight *= ease(0.0, 0.08, dot(surface.faceNormal, world.sunDirection));
    radiance += world.sunColour * sunlight *
                (diffuse * saturate(dot(normal, world.sunDirection)) +
                 sunHighlight(surface, position, toEye, reflectance));

    for (int index = 0; index < world.lightCount; ++index) {
        vec3 toLight;
        vec3 light = pointLight(index, position, toLight);
        vec3 highlight =
            specularGgx(normal, toEye, toLight, surface.roughness, reflectance, kLampRadius);
        radiance += light * (diffuse * saturate(dot(normal, toLight)) +
                             min(highlight, kBrightestHighlight));
    }
    return radiance + surface.albedo * surface.emission;
}
