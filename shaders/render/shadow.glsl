// The sun's shadow, and the rain's.
#include "shaders/render/device.glsl"
#include "shaders/render/frame.glsl"

layout(binding = kShadowUnit) uniform sampler2DShadow shadowMap;
layout(binding = kShadowDepthUnit) uniform sampler2D shadowDepths;
layout(binding = kCoverUnit) uniform sampler2D coverMap;

const int kBlockerTaps = 20;
// Too few for its width, and a penumbra is grainy.
const float kFilterTapsPerTexel = 10.0;  // of its radius
const float kMostFilterTaps = 64.0;
// The sun's apparent radius: in a storm, it shines through thin cloud.
#ifdef FAIR
const float kSunRadius = 0.005;
#else
const float kSunRadius = 0.009;
#endif
const float kWidestPenumbra = 0.35;  // metres, from its middle
const float kShadowBias = 0.012;     // metres

vec3 shadowPlace(vec3 position) {
    vec3 place = (world.shadowFromWorld * vec4(position, 1.0)).xyz;
    return vec3(place.xy, max(place.z + kShadowBias / world.shadowSpan.z, 0.0));
}

// 1 in sunlight and 0 in shadow, from one filtered tap.
float sunlightAt(vec3 position) { return borderedTexel(shadowMap, shadowPlace(position)); }

// Off a surface, by enough that a tap's four texels do not see the surface itself.
vec3 liftedOff(vec3 position, vec3 faceNormal) {
    float slack = 1.1 * world.shadowTexel + 0.7 * distance(position, view.eye) * view.pixelAngle;
    // A roof's underside needs more, or a grazing sun comes through its ribs.
    return position + faceNormal * slack * (1.0 + 3.0 * saturate(-faceNormal.y));
}

// Percentage-closer soft shadows (Fernando): the further the blockers, the wider the filter.
float softSunlight(vec3 position, vec3 faceNormal, float noise) {
    vec3 place = shadowPlace(liftedOff(position, faceNormal));
    // Each tap is compared with the receiver's plane at that tap, instead of with its centre.
    vec3 facing = mat3(world.shadowFromWorld) * faceNormal * world.shadowSpan;
    vec2 slope = -facing.xy / max(facing.z, 0.1);
    mat2 turn = turning(noise * kTau);
    mat2x3 onPlane = mat2x3(vec3(turn[0], dot(turn[0], slope)) / world.shadowSpan,
                            vec3(turn[1], dot(turn[1], slope)) / world.shadowSpan);

    float gapSum = 0.0;
    float weightSum = 0.0;
    for (int tap = 0; tap < kBlockerTaps; ++tap) {
        // Squaring the radius crowds the taps inward, so that thin things near by are found.
        vec2 offset = vogelPoint(tap, kBlockerTaps);
        offset *= length(offset) * kWidestPenumbra;
        vec3 tapPlace = place + onPlane * offset;
        float gap =
            (borderedTexel(shadowDepths, tapPlace.xy).r - tapPlace.z) * world.shadowSpan.z;
        // A blocker counts only if its own penumbra comes near.
        float reach = 2.5 * gap * kSunRadius + 2.0 * world.shadowTexel;
        float weight = gap > 0.0 && reach > length(offset) ? 1.0 : 0.0;
        gapSum += gap * weight;
        weightSum += weight;
    }
    float radius = gapSum / max(weightSum, 1.0) * kSunRadius;
    radius = min(max(radius, world.shadowTexel), kWidestPenumbra);

    float taps = floor(min(kFilterTapsPerTexel * radius / world.shadowTexel, kMostFilterTaps));
    vec2 spoke = vec2(radius * inversesqrt(taps), 0.0);
    float lit = 0.0;
    for (float tap = 0.5; tap < taps; ++tap) {
        vec3 tapPlace = place + onPlane * (spoke * sqrt(tap));
        lit += borderedTexel(shadowMap, vec3(tapPlace.xy, max(tapPlace.z, 0.0)));
        spoke = turning(kGoldenAngle) * spoke;
    }
    return lit / taps;
}

vec3 coverPlace(vec3 position) { return position.xzy * world.coverScale + world.coverOffset; }

// The height of the first thing that rain meets above or below this place.
float coverHeight(vec3 position) {
    vec3 place = coverPlace(position);
    float depth = borderedTexel(coverMap, place.xy).r;
    return depth > 0.0 ? position.y + (depth - place.z) / world.coverScale.z : -kSkyDistance;
}

// 1 where rain falls and 0 under a roof, smooth from texel to texel. DRY is defined for a level
// without rain, and the compiler then drops all that wets or ripples.
float rainReaching(vec3 position) {
#ifdef DRY
    return 0.0;
#elif defined(SHARES_READS) && defined(LEAN)
    // Each pixel of a square takes the nearest texel that is as odd or even as itself.
    vec3 place = coverPlace(position);
    vec2 size = vec2(textureSize(coverMap, 0));
    vec2 inTexels = place.xy * size - 0.5;
    vec2 own = 2.0 * floor((inTexels - cornerInSquare()) * 0.5 + 0.5) + cornerInSquare();
    vec2 nearness = 1.01 - abs(inTexels - own);
    float open = step(borderedTexel(coverMap, (own + 0.5) / size).r, max(place.z, 0.0));
    vec2 sums = sumOverSquare(vec2(open, 1.0) * (nearness.x * nearness.y));
    return sums.x / sums.y;
#else
    vec3 place = coverPlace(position);
    vec4 open = step(borderedGather(coverMap, place.xy), vec4(max(place.z, 0.0)));
    // The 1/512 is where the hardware's fixed-point choice of texels changes.
    vec2 t = fract(place.xy * vec2(textureSize(coverMap, 0)) - 0.5 + 1.0 / 512.0);
    return mix(mix(open.w, open.z, t.x), mix(open.x, open.y, t.x), t.y);
#endif
}
