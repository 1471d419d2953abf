// The light that leaves a surface toward the eye.
#include "shaders/render/ambient.glsl"
#include "shaders/render/brdf.glsl"
#include "shaders/render/glimpse.glsl"
#include "shaders/render/lamps.glsl"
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

// What a level surface reflects of the scene.
struct Mirror {
    vec3 light;
    float unknown;  // the share of it that is out of sight, and is guessed from the light here
    float shown;    // how far it replaces the environment's reflection
};

const Mirror kNoMirror = Mirror(vec3(0.0), 0.0, 0.0);
const float kUsualAlbedo = 0.18;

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
    float range = distance(position, view.eye);
#ifdef LEAN
    float unresolved = (70.0 - 67.0 * saturate(surface.faceNormal.y)) * square(square(thinnessOf(surface, toEye, range)));
#else
    float unresolved = surface.mirrors ? 0.0 : 6.0 * ramp(0.018, 0.06, range * view.pixelAngle);
#endif
    float damping = mix(1.0 / kBrightestHighlight, 1.0 / kBrightestSheen, sheen) + unresolved;
    return highlight * (mix(1.0, square(surface.occlusion), sheen) / (1.0 + highlight.g * damping));
}

// The shares of light that a surface gives back.
struct Response {
    vec3 reflectance;  // head on
    vec3 specular;
    vec3 diffuse;
};

Response responseOf(Surface surface, vec3 toEye) {
    float dielectric = mix(kDielectricReflectance, kWaterReflectance, standingWater(surface));
    vec3 reflectance = mix(vec3(dielectric), surface.albedo, surface.metalness);
    vec3 specular =
        specularAlbedo(reflectance, surface.roughness, saturate(dot(surface.normal, toEye)));
    return Response(reflectance, specular,
                    surface.albedo * (1.0 - surface.metalness) * (1.0 - specular));
}

vec3 litBySun(Surface surface, Response response, vec3 position, vec3 toEye, float sunlight) {
    // A normal map cannot turn a face that looks away from the sun toward it.
    sunlight *= ease(0.0, 0.08, dot(surface.faceNormal, world.sunDirection));
    return world.sunColour * sunlight *
           (response.diffuse * saturate(dot(surface.normal, world.sunDirection)) +
            sunHighlight(surface, position, toEye, response.reflectance));
}

vec3 litByLamp(Surface surface, Response response, vec3 position, vec3 toEye, LightUniforms lamp) {
    vec3 toLight;
    vec3 light = pointLight(lamp, position, toLight);
    vec3 highlight = specularGgx(surface.normal, toEye, toLight, surface.roughness,
                                 response.reflectance, kLampRadius);
    return light * (response.diffuse * saturate(dot(surface.normal, toLight)) +
                    min(highlight, kBrightestHighlight));
}

// The baked lamps have no places here, but where one outshines the rest, the volume points at it.
vec3 lampHighlight(Surface surface, Response response, vec3 toEye, Ambient ambient) {
    float focus = length(ambient.slope);
    vec3 highlight = specularGgx(surface.normal, toEye, ambient.slope / max(focus, 1e-3),
                                 max(surface.roughness, 0.33), response.reflectance, kLampRadius);
    return ambient.mean * min(highlight, 4.0) *
           (3.0 * ramp(0.9, 1.6, focus) * surface.occlusion * (1.0 - standingWater(surface)));
}

// With LEAN it leaves out the point lights, for lamp.frag.glsl to add: llvmpipe runs a loop once
// even when it has no turns.
vec3 shade(Surface surface, vec3 position, vec3 toEye, float sunlight, Mirror mirror) {
    vec3 normal = surface.normal;
    Response response = responseOf(surface, toEye);

    // A rough surface reflects from nearer its normal than a mirror does.
    vec3 reflected = normalize(mix(reflect(-toEye, normal), normal,
                                   square(square(surface.roughness)) + 1e-3));
    vec3 nearerTheEye = position + toEye * (0.5 * world.probeLift);
#ifdef LAMPLIT
    // Under a lamp, the step between a cell with a wall and one without would show on that wall.
    nearerTheEye += surface.faceNormal * (1.6 * world.probeLift);
#endif
    Ambient ambient = ambientAt(nearerTheEye, normal, surface.faceNormal, reflected);
    // Where the sky is hidden, what is reflected instead is a little darker than the light here.
    vec3 surroundings = mix(0.6 * ambient.light, skyEnvironment(reflected, surface.roughness),
                            ambient.skyVisibility);
    surroundings *= mix(1.0, surface.occlusion, 0.4 + 0.6 * surface.roughness);
    vec3 mirrored = mix(mirror.light, kUsualAlbedo * ambient.light, mirror.unknown) *
                    mix(1.0, 0.8 * surface.occlusion, sheenOf(surface));
    vec3 radiance = response.diffuse * ambient.light * surface.occlusion +
                    response.specular * mix(surroundings, mirrored, mirror.shown) +
                    litBySun(surface, response, position, toEye, sunlight);
#ifdef LAMPLIT
    radiance += lampHighlight(surface, response, toEye, ambient);
#endif
#ifndef LEAN
    for (int index = 0; index < world.lightCount; ++index) {
        radiance += litByLamp(surface, response, position, toEye, lightAt(index));
    }
#endif
    return radiance + surface.albedo * surface.emission;
}

// For what is small or barely seen, under light that its vertices found with glimpseAt.
vec3 shadeByGlimpse(Surface surface, vec3 position, vec3 toEye, Glimpse glimpse) {
    Response response = responseOf(surface, toEye);
    vec3 sky = skyEnvironment(reflect(-toEye, surface.normal), surface.roughness);
    vec3 radiance = response.diffuse * glimpse.light +
                    response.specular * (glimpse.reflected + sky * glimpse.skyVisibility);
    return radiance * surface.occlusion + surface.albedo * surface.emission +
           litBySun(surface, response, position, toEye, glimpse.sunlight);
}
