// At reduced resolution: (ambient occlusion, sunlit share outside, metres ahead, sunlit share
// inside). The noise repeats every four pixels, which is what the blur that follows averages.
// The LEAN variant has no ambient occlusion, and stores mirroredNearness instead; and in a second
// target, horizonToward.
#define RECEIVES
#include "shaders/render/fog.glsl"
#include "shaders/render/noise.glsl"
#include "shaders/render/scene_depth.glsl"
#include "shaders/render/shadow.glsl"

uniform int steps;

in vec2 uv;
layout(location = 0) out vec4 outAir;
layout(location = 1) out vec4 outHorizon;

const int kOcclusionTaps = 12;
const float kOcclusionRadius = 0.9;  // metres
const float kInHandOcclusionRadius = 0.035;
const float kWidestOcclusion = 0.12;  // of the screen's height

float bayer4(ivec2 pixel) {
    int mixed = pixel.x ^ pixel.y;
    int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
    return (float(rank) + 0.5) / 16.0;
}

vec3 pointAt(ivec2 pixel, float lens) {
    pixel = clamp(pixel, ivec2(0), ivec2(view.size) - 1);
    return rayThrough((vec2(pixel) + 0.5) / view.size, lens) * sceneDistance(pixel);
}

// Toward whichever neighbour is more likely to be on the same surface.
vec3 tangentAt(ivec2 pixel, ivec2 along, vec3 centre, float lens) {
    vec3 ahead = pointAt(pixel + along, lens) - centre;
    vec3 behind = centre - pointAt(pixel - along, lens);
    bool useAhead = dot(ahead, ahead) < dot(behind, behind);
    return (useAhead && ahead != vec3(0.0)) || behind == vec3(0.0) ? ahead : behind;
}

// After McGuire's Alchemy estimator.
float ambientOcclusion(ivec2 pixel, float noise) {
    bool inHand = isInHand(texelFetch(sceneDepth, pixel, 0).r);
    float lens = inHand ? view.firstPersonLens : view.lens;
    vec3 centre = pointAt(pixel, lens);
    vec3 normal = cross(tangentAt(pixel, ivec2(1, 0), centre, lens),
                        tangentAt(pixel, ivec2(0, 1), centre, lens));
    normal *= inversesqrt(max(dot(normal, normal), 1e-30));
    float screenHeight = 2.0 * lens * dot(centre, view.forward);
    float radius =
        min(inHand ? kInHandOcclusionRadius : kOcclusionRadius, kWidestOcclusion * screenHeight);
    mat2 turn = turning(noise * kTau) * (radius / screenHeight * view.size.y);

    float hidden = 0.0;
    for (int tap = 0; tap < kOcclusionTaps; ++tap) {
        vec2 offset = vogelPoint(tap, kOcclusionTaps);
        offset = turn * offset * (length(offset) * (0.7 + 0.6 * fract(noise * 4.0)));
        vec3 toTap = pointAt(pixel + ivec2(round(offset)), lens) - centre;
        float reach = length(toTap);
        float elevation = (dot(toTap, normal) - 0.001 * screenHeight) / max(reach, 1e-5);
        hidden += saturate(elevation - 0.1) * ramp(2.0 * radius, 0.7 * radius, reach);
    }
    return saturate(1.0 - 2.3 * hidden / float(kOcclusionTaps));
}

// Follows a ray that the ground reflects across the picture. Gives how far ahead the ground is, as
// a share of how far ahead the ray ends: 1 at the foot of a wall, and 0 for the sky.
float mirroredNearness(vec3 ray, float ahead, float noise, int count) {
    vec3 position = view.eye + ray * ahead;
    // Each is (across, up) times the metres ahead, and those metres.
    mat3 axes = mat3(view.right / (view.aspect * view.lens), view.up / view.lens, view.forward);
    vec3 start = ray * axes * ahead;
    vec3 vanishing = vec3(ray.x, -ray.y, ray.z) * axes;
    bool mirrors = position.y < world.groundLevel + 0.15;
    float nearness = 0.0;
    // A software driver leaves the loop as soon as all its pixels have.
    for (int tap = 0; tap < (mirrors ? count : 0); ++tap) {
        // Even steps in nearness are even steps across the picture. The last hit is the nearest.
        float along = (float(tap) + noise) / float(count);
        vec3 point = start + vanishing * (ahead / max(along, 0.01) - ahead);
        vec2 place = point.xy / max(point.z, 0.01) * 0.5 + 0.5;
        float seen = distanceAhead(place, textureLod(sceneDepth, place, 0.0).r);
        nearness = seen < point.z && seen > ahead ? ahead / seen : nearness;
    }
    return mirrors ? nearness : 1.0;
}

// Dust hangs unevenly, which draws rays along the light.
float dustAt(vec2 shadowUv) {
    return 0.05 +
           2.6 * square(valueNoise(shadowUv * world.shadowSpan.xy * 1.7 + world.time * 0.06));
}

vec2 sunlitShares(vec3 direction, float range, float noise, int count) {
    vec2 room = spanInRoom(direction, range);
    vec3 start = shadowPlace(view.eye);
    vec3 stride = mat3(world.shadowFromWorld) * direction;
    vec2 lit = vec2(0.0);
    vec2 total = vec2(0.0);
    for (int index = 0; index < count; ++index) {
        // Steps grow with distance, as what is near fills more of the picture.
        float along = (float(index) + noise) / float(count);
        float travelled = range * along * (0.4 + 0.6 * along);
        vec3 place = start + stride * travelled;
        bool inside = travelled > room.x && travelled < room.y;
        vec2 weight = (inside ? vec2(0.0, 1.0) : vec2(1.0, 0.0)) * (0.4 + 1.2 * along);
        lit += weight * vec2(1.0, dustAt(place.xy)) *
               step(textureLod(shadowDepths, place.xy, 0.0).r, max(place.z, 0.0));
        total += weight;
    }
    return lit / max(total, 1e-3);
}

void main() {
    carry();
    ivec2 pixel = ivec2(uv * view.size - 0.25);
    float noise = bayer4(ivec2(gl_FragCoord.xy));
    float ahead = sceneDistance(pixel);
    vec3 ray = rayThrough(uv, view.lens);
    vec3 direction = normalize(ray);
    vec2 sunlit = sunlitShares(direction, min(ahead * length(ray), kMarchedRange), noise, steps);
#ifdef LEAN
    float occlusion = mirroredNearness(ray, ahead, noise, steps);
    outHorizon = horizonToward(direction);
#else
    float occlusion = ambientOcclusion(pixel, noise);
    outHorizon = vec4(0.0);
#endif
    outAir = vec4(occlusion, sunlit.x, ahead, sunlit.y);
}
