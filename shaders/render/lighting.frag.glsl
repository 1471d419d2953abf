// Lights the surface buffer, and sees it through the air. The LEAN variant reads one sample a pixel
// and leaves the sky and the point lights to passes of their own. The full one reads a multisampled
// buffer, and lights each distinct sample once.
#define RECEIVES
#include "shaders/render/shared_reads.glsl"
#include "shaders/render/fair_shadow.glsl"
#include "shaders/render/fog.glsl"
#include "shaders/render/lean_air.glsl"
#include "shaders/render/seen.glsl"
#include "shaders/render/shading.glsl"
#include "shaders/render/sky.glsl"
#include "shaders/render/weathering.glsl"

layout(binding = kMirrorUnit) uniform sampler2D mirrorMap;

in vec2 uv;
layout(location = 0) out vec4 outRadiance;

// In a storm, the sun breaks through on the level alone.
const float kCloudShadowFrom = 120.0;  // metres

#ifdef LEAN

layout(binding = 0) uniform sampler2D colours;
layout(binding = 1) uniform usampler2D packedWords;
layout(binding = 2) uniform sampler2D depths;

const float kMirroredRange = 350.0;  // metres; what is farther looks like the sky

Air airAt(float ahead) { return leanAirAt(uv); }

float sunlightOn(Surface surface, vec3 position) {
    // What faces away gets no sun, so it reads texels that need not be waited for.
    position = dot(surface.faceNormal, world.sunDirection) > 0.0 ? position : view.eye;
#ifdef FAIR
    return crispSunlight(position, surface.faceNormal);
#else
    return sunlightAt(liftedOff(position, surface.faceNormal));
#endif
}

// The mirror's picture is the earlier frame, and the air pass says about where the reflected ray
// ends in it.
Mirror mirrorOn(Surface surface, vec3 position, vec3 toEye, Air air) {
    vec3 normal = surface.normal + vec3(0.0, 2.0, 0.0);
    vec3 direction = normal * (2.0 * dot(normal, toEye) / dot(normal, normal)) - toEye;
    // The scatter stays above the ground, which would otherwise speckle itself far off.
    float scatter = min(min(square(surface.roughness), 0.12), abs(direction.y));
    direction.y += (pixelNoise(gl_FragCoord.xy) - 0.5) * scatter;
    float range = distance(position, view.eye);
    float reach = range / max(air.occlusion, 0.01) - range;
    vec4 end = view.mirrorClipFromWorld * vec4(position + direction * reach, 1.0);
    // A read that will be thrown away goes where it need not wait for memory.
    vec2 place = surface.mirrors ? end.xy * (0.5 / max(end.w, 0.01)) + 0.5 : vec2(0.5);

    float depth = textureLod(depths, place, 0.0).r;
    // What stands before the reflecting point hides the answer.
    bool hidden = depth > textureLod(depths, uv, 0.0).r;
    float unhazed = ramp(1.0 / kMirroredRange, 3.0 / kMirroredRange, depth * view.nearness.z);
    float inView = ramp(1.025, 0.925, place.y) * view.hasMirror;
    // A frame that was never drawn may hold NaN, which even a weight of 0 lets through.
    bool shown = surface.mirrors && end.w > 0.0 && inView > 0.0;
    vec3 light = shown ? textureLod(mirrorMap, place, 0.0).rgb : vec3(0.0);
    // One tap cannot blur a lamp, so a rough surface would glitter with it.
    light /= 1.0 + light.g * surface.roughness;
    Mirror own = Mirror(light, hidden ? 1.0 : ramp(0.15, 0.45, surface.roughness),
                        shown ? inView * unhazed : 0.0);
#ifdef SHARES_READS
    // Where the taps scatter, a square's four make a better guess than one.
    float share = ramp(0.01, 0.04, scatter);
    vec2 sums = sumOverSquare(vec2(1.0, own.unknown) * own.shown);
    vec4 lights = vec4(sumOverSquare(light.rg * own.shown),
                       sumOverSquare(vec2(light.b * own.shown, surface.mirrors)));
    float perShown = 1.0 / max(sums.x, 1e-4);
    return Mirror(mix(light, lights.rgb * perShown, share),
                  mix(own.unknown, sums.y * perShown, share),
                  surface.mirrors ? mix(own.shown, sums.x / max(lights.a, 1.0), share) : 0.0);
#else
    return own;
#endif
}

#else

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
Mirror mirrorOn(Surface surface, vec3 position, vec3 toEye, Air air) {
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
    return Mirror(sum / float(kMirrorTaps), 0.0, shown);
}

#endif

vec3 lightSample(vec4 colour, uvec2 words, float depth, vec4 horizon) {
    Seen seen = seenAt(uv, depth);
    Air air = airAt(seen.ahead);

    Surface surface = unpackSurface(colour, words);
    weather(surface, seen.position, seen.inHand);
#ifdef LEAN
    roughenWhatIsThin(surface, seen.toEye, seen.range);
#else
    surface.occlusion *= air.occlusion;
#endif
    float underCloud = ramp(kCloudShadowFrom, 3.0 * kCloudShadowFrom, seen.ahead);
    // Nothing that far is smooth across a whole pixel.
    surface.roughness = surface.mirrors ? surface.roughness : max(surface.roughness, underCloud);
#ifdef FAIR
    float sunlight = min(sunlightOn(surface, seen.position),
                         farSunlight(seen.position, surface.faceNormal, seen.range));
#else
    float sunlight = sunlightOn(surface, seen.position) * (1.0 - 0.75 * underCloud);
#endif
    vec3 radiance = shade(surface, seen.position, seen.toEye, sunlight,
                          mirrorOn(surface, seen.position, seen.toEye, air));
    return throughAir(radiance, -seen.toEye, seen.range, air, horizon, false);
}

#ifdef LEAN

void main() {
    carry();
    float depth = textureLod(depths, uv, 0.0).r;
    // The sky's words were never written, and its pixels share their reads with their neighbours.
    uvec2 words = depth > 0.0 ? textureLod(packedWords, uv, 0.0).xy : uvec2(0u);
    vec3 radiance = lightSample(textureLod(colours, uv, 0.0), words, depth, leanHorizonAt(uv));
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
    carry();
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
    vec4 horizon = horizonToward(direction);
    vec3 sky = skyThroughAir(direction, airAt(kSkyDistance), horizon);
    vec4 sum = weighted(sky, count - bitCount(pending));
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
