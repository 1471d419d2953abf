// Lights the surface buffer, and sees it through the air. The LEAN variant reads one sample a pixel
// and leaves the sky to a pass of its own. The full one reads a multisampled buffer, and lights
// each distinct sample once.
#include "shaders/render/fog.glsl"
#include "shaders/render/shading.glsl"
#include "shaders/render/sky.glsl"
#include "shaders/render/weathering.glsl"

layout(binding = kAirUnit) uniform sampler2D airMap;

in vec2 uv;
layout(location = 0) out vec4 outRadiance;

// The first-person model is lit this much nearer the eye than it is drawn: outside any wall.
const float kInHandReach = 0.4;
// The sun breaks through on the level alone.
const float kCloudShadowFrom = 120.0;  // metres

#ifdef LEAN

layout(binding = 0) uniform sampler2D colours;
layout(binding = 1) uniform usampler2D packedWords;
layout(binding = 2) uniform sampler2D depths;

const float kUsualAlbedo = 0.18;
const float kMirroredRange = 350.0;  // metres; what is farther looks like the sky

// The air pass stores shares, which the full-resolution distance scales, so they blur harmlessly.
Air airAt(float ahead) {
    vec4 air = textureLod(airMap, uv, 0.0);
    return Air(air.x, air.y, air.w);
}

float sunlightOn(Surface surface, vec3 position) {
    return sunlightAt(liftedOff(position, surface.faceNormal));
}

// Without a mirror's picture, the air pass says about where the reflected ray ends, and the surface
// buffer what is there. Its colour is given unlit: shade() lends it the light of this place.
vec4 mirrorOn(Surface surface, vec3 position, vec3 toEye, Air air) {
    vec3 direction = reflect(-toEye, normalize(surface.normal + vec3(0.0, 2.0, 0.0)));
    direction.y += (pixelNoise(gl_FragCoord.xy) - 0.5) * min(square(surface.roughness), 0.12);
    float reach = distance(position, view.eye) * (1.0 / max(air.occlusion, 0.01) - 1.0);
    vec4 end = view.clipFromWorld * vec4(position + direction * reach, 1.0);
    vec2 place = end.xy / max(end.w, 0.01);
    ivec2 pixel = ivec2(clamp(place * 0.5 + 0.5, 0.0, 0.9999) * view.size);

    float depth = texelFetch(depths, pixel, 0).r;
    Surface seen =
        unpackSurface(texelFetch(colours, pixel, 0), texelFetch(packedWords, pixel, 0).xy);
    float sunlit = saturate(dot(seen.faceNormal, world.sunDirection)) * world.sunColour.g * 0.4;
    vec3 colour = seen.albedo * (1.0 + (seen.emission + sunlit) / max(world.ambient.g, 0.05));
    // What stands before the reflecting point hides the answer.
    bool hidden = depth > texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    colour = mix(colour, vec3(kUsualAlbedo), hidden ? 1.0 : ramp(0.15, 0.45, surface.roughness));
    float unhazed = ramp(kMirroredRange, 0.3 * kMirroredRange, distanceAhead(uv, depth));
    float inView = ramp(1.05, 0.85, place.y) * step(0.0, end.w) * (1.0 - view.isMirror);
    return vec4(colour, surface.mirrors ? inView * unhazed : 0.0);
}

#else

layout(binding = kMirrorUnit) uniform sampler2D mirrorMap;

const int kMirrorTaps = 6;

// Bilinear, but each of the four texels counts less the further its depth is from `ahead`.
Air airAt(float ahead) {
    ivec2 size = textureSize(airMap, 0);
    vec2 place = uv * vec2(size) - 0.5;
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 4; ++tap) {
        vec2 texel = floor(place) + vec2(tap & 1, tap >> 1);
        vec4 air = texelFetch(airMap, clamp(ivec2(texel), ivec2(0), size - 1), 0);
        vec2 nearness = 1.01 - abs(place - texel);
        sum += vec4(air.xy, 1.0, air.w) *
               (nearness.x * nearness.y / (0.01 + abs(air.z / ahead - 1.0)));
    }
    return Air(sum.x / sum.z, sum.y / sum.z, sum.w / sum.z);
}

float sunlightOn(Surface surface, vec3 position) {
    return softSunlight(position, surface.faceNormal, pixelNoise(gl_FragCoord.xy));
}

// A rough level surface smears a reflection toward the eye far more than sideways, which is why
// lights on a wet road are streaks.
vec4 mirrorOn(Surface surface, vec3 position, vec3 toEye, Air air) {
    vec3 tilt = vec3(surface.normal.x, 0.0, surface.normal.z);
    vec3 away = normalize(vec3(-toEye.x, 1e-4, -toEye.z));
    float sideways = 0.1 + abs(toEye.y);
    vec2 bend = vec2(dot(tilt, view.right) * sideways / view.aspect, dot(tilt, away)) * 0.45;
    float smear = square(surface.roughness) * 0.8;
    float blur = smear * mix(sideways, 1.0, 0.2) * float(textureSize(mirrorMap, 0).y) / view.lens;
    float level = log2(max(blur, 1.0));
    float jitter = 0.3 + 0.4 * latticeValue(ivec2(gl_FragCoord.xy));

    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < kMirrorTaps; ++tap) {
        float along = (float(tap) + jitter) / float(kMirrorTaps) * 2.0 - 1.0;
        vec2 offset = (bend + vec2(0.0, along * smear)) / view.lens;
        sum += textureLod(mirrorMap, uv + offset, level).rgb;
    }
    float shown = surface.mirrors ? view.hasMirror * ramp(0.75, 0.45, surface.roughness) : 0.0;
    return vec4(sum / float(kMirrorTaps), shown);
}

#endif

vec3 lightSample(vec4 colour, uvec2 words, float depth, vec3 horizon) {
    bool inHand = isInHand(depth);
    vec3 ray = rayThrough(uv, inHand ? view.firstPersonLens : view.lens);
    float ahead = distanceAhead(uv, depth);
    vec3 toEye = -normalize(ray);
    vec3 position = view.eye + ray * (inHand ? ahead * kInHandReach : ahead);
    Air air = airAt(ahead);

    Surface surface = unpackSurface(colour, words);
    weather(surface, position, inHand);
#ifndef LEAN
    surface.occlusion *= air.occlusion;
#endif
    float underCloud = ramp(kCloudShadowFrom, 3.0 * kCloudShadowFrom, ahead);
    // Nothing that far is smooth across a whole pixel.
    surface.roughness = surface.mirrors ? surface.roughness : max(surface.roughness, underCloud);
    float sunlight = sunlightOn(surface, position) * (1.0 - 0.75 * underCloud);
    vec3 radiance =
        shade(surface, position, toEye, sunlight, mirrorOn(surface, position, toEye, air));
    return throughAir(radiance, -toEye, ahead * length(ray), air, horizon, false);
}

#ifdef LEAN

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 horizon = horizonColour(normalize(rayThrough(uv, view.lens)));
    vec3 radiance = lightSample(texelFetch(colours, pixel, 0), texelFetch(packedWords, pixel, 0).xy,
                                texelFetch(depths, pixel, 0).r, horizon);
    outRadiance = vec4(radiance, 1.0);
}

#else

layout(binding = 0) uniform sampler2DMS colours;
layout(binding = 1) uniform usampler2DMS packedWords;
layout(binding = 2) uniform sampler2DMS depths;

const int kMostSamples = 4;

// Samples are averaged as they will look, or one bright one would take over an edge.
vec4 weighted(vec3 radiance, int count) {
    return vec4(radiance, 1.0) * (float(count) / (1.0 + 2.0 * luminance(radiance)));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int count = min(textureSamples(depths), kMostSamples);
    uvec2 words[kMostSamples];
    int pending = 0;
    for (int index = 0; index < kMostSamples; ++index) {
        words[index] = texelFetch(packedWords, pixel, min(index, count - 1)).xy;
        bool drawn = texelFetch(depths, pixel, min(index, count - 1)).r > 0.0;
        pending |= drawn && index < count ? 1 << index : 0;
    }

    vec3 direction = normalize(rayThrough(uv, view.lens));
    vec3 horizon = horizonColour(direction);
    vec4 sum = weighted(skyThroughAir(direction, airAt(kSkyDistance)), count - bitCount(pending));
    while (pending != 0) {
        int first = findLSB(pending);
        uvec2 firstWords = texelFetch(packedWords, pixel, first).xy;
        int alike = 1 << first;
        for (int index = 0; index < kMostSamples; ++index) {
            alike |= words[index] == firstWords ? pending & (1 << index) : 0;
        }
        pending &= ~alike;
        vec3 radiance = lightSample(texelFetch(colours, pixel, first), firstWords,
                                    texelFetch(depths, pixel, first).r, horizon);
        sum += weighted(radiance, bitCount(alike));
    }
    outRadiance = vec4(sum.rgb / sum.a, 1.0);
}

#endif
