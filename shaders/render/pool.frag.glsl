// Still water over the lit picture. The bed fades into the water's own colour with depth, and the
// surface mirrors what a march across the picture finds, or else the sky.
#define RECEIVES
#include "shaders/render/brdf.glsl"
#include "shaders/render/fog.glsl"
#include "shaders/render/scene_depth.glsl"
#include "shaders/render/shadow.glsl"
#include "shaders/render/water.glsl"

layout(binding = 0) uniform sampler2D dryPicture;

flat in vec4 poolRows[4];  // as in pool.vert.glsl
layout(location = 0) out vec4 outRadiance;

const float kSoftShore = 0.035;  // metres of depth over which the surface appears
const float kHeadOn = 0.03;      // the share of light that it mirrors
const float kGivenBack = 0.65;   // of what the water scatters: the surface turns the rest back
const float kSteepestRipple = 0.06;

// 1 / metres ahead.
float nearnessAt(vec2 uv) {
    return texelFetch(sceneDepth, ivec2(clamp(uv, 0.0, 0.9999) * view.size), 0).r * view.nearness.z;
}

// A crest, without a sine. One too fine for the pixels is left out.
vec2 wavelet(vec2 place, vec2 perMetre, float phase, float footprint) {
    float along = fract(dot(place, perMetre) + phase) * 2.0 - 1.0;
    float number = length(perMetre);
    return perMetre * (4.0 / number) * along * (1.0 - abs(along)) *
           ramp(0.5, 0.12, footprint * number);
}

// Breaths of wind ruffle it in patches, and bend the crests.
vec2 slopeAt(vec2 place, float footprint) {
    float gust = valueNoise(place * 0.23 - world.wind * (world.time * 0.03));
    float eddy = valueNoise(place * 1.1 + world.time * 0.15);
    float time = world.time;
    vec2 slope = 0.35 * wavelet(place, vec2(0.31, 0.47), 2.0 * gust - 0.45 * time, footprint) +
                 0.5 * wavelet(place, vec2(1.5, -0.7), 1.3 * eddy - 0.8 * time, footprint) +
                 0.5 * wavelet(place, vec2(0.9, 2.3), 3.0 * gust - 1.6 * eddy - time, footprint) +
                 gust * wavelet(place, vec2(-4.1, 2.2), 3.0 * eddy + 1.4 * time, footprint);
    return slope * (kSteepestRipple * poolRows[1].w * (0.25 + gust * gust));
}

// Where a ray from the surface meets the picture: its uv, and how sure that is.
vec3 marchFrom(vec2 uv, float nearness, vec3 direction) {
    vec3 seen = direction * mat3(view.right / (view.aspect * view.lens), view.up / view.lens,
                                 view.forward);
    // In (u, v, nearness) the ray is straight, and ends at its vanishing point.
    vec3 start = vec3(uv, nearness);
    vec3 way = vec3(seen.xy / max(seen.z, 0.01) * 0.5 + 0.5, 0.0) - start;
    way *= min(1.0, (1.0 - uv.y) / max(way.y, 1e-4));
    float stride = 1.0 / poolRows[3].y;
    float found = 2.0;
    float wall = 2.0;
    for (float along = 1.0; along > 0.5 * stride; along -= stride) {
        vec3 point = start + way * along;
        float there = nearnessAt(point.xy);
        // What is much nearer than the ray only stands in front of it.
        bool meets = there > point.z && there < 1.25 * (point.z - way.z * stride);
        found = meets ? along : found;
        // The ray may reach this distance within a step, and be over the top by the next.
        float reaches = (there - nearness) / way.z;
        wall = there > 0.0 && reaches >= along && reaches < along + stride ? reaches : wall;
    }
    float along = found;
    for (float turn = 0.0; turn < poolRows[3].z; ++turn) {
        stride *= 0.5;
        vec3 point = start + way * (along - stride);
        along -= nearnessAt(point.xy) > point.z ? stride : 0.0;
    }
    vec3 atWall = start + way * wall;
    along = wall < along && abs(nearnessAt(atWall.xy) - atWall.z) < 0.08 * atWall.z ? wall : along;
    vec2 place = uv + way.xy * along;
    return vec3(place, along < 1.5 && seen.z > 0.01 ? ramp(1.0, 0.9, place.y) : 0.0);
}

void main() {
    carry();
    vec2 uv = gl_FragCoord.xy / view.size;
    vec3 ray = rayThrough(uv, view.lens);
    float stretch = length(ray);
    vec3 direction = ray / stretch;
    bool under = poolRows[3].x > 0.0;
    float rise = poolRows[0].y - view.eye.y;
    float bedAhead = 1.0 / max(nearnessAt(uv), 1.0 / kSkyDistance);
    float ahead = under ? 0.0 : rise / min(ray.y, -1e-5);
    float range = ahead * stretch;
    vec3 position = view.eye + ray * ahead;
    float depth = min(rise - ray.y * bedAhead, poolRows[1].z);
    float surface = under ? 0.0 : ramp(0.0, kSoftShore, depth);

    float footprint = range * view.pixelAngle * inversesqrt(max(-direction.y, 0.02));
    vec2 slope = slopeAt(position.xz, footprint);
    slope += rippleSlope(position.xz, footprint, range) * saturate(8.0 * world.rain) *
             rainReaching(position + vec3(0.0, 0.2, 0.0));
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));

    // The ripples bend the bed, but not what stands in front of the water.
    vec2 bent = uv + slope * (min(depth, 0.6) * surface * 0.9 / (1.0 + ahead));
    bent = nearnessAt(bent) * ahead < 1.0 ? bent : uv;
    vec3 bed = textureLod(dryPicture, bent, 0.0).rgb;

    float way = under ? 0.5 * stretch * min(bedAhead, ray.y > 0.0 ? rise / ray.y : bedAhead)
                      : max(depth, 0.0) * (1.25 + 0.25 * direction.y);
    float murk = 3.0 * way / poolRows[2].w;
    vec3 colour = poolRows[2].rgb;
    // The shallows stain the bed before they hide it.
    vec3 passed = exp(-murk * (1.0 + 1.3 * (1.0 - colour / max(largest(colour), 1e-4))));
    vec4 air = airLight(position + vec3(0.0, 2.0 * world.probeLift, 0.0));
    float sunlight = sunlightAt(liftedOff(position, vec3(0.0, 1.0, 0.0)));
    // Light spreads sideways in water, so a shadow on it is never quite dark.
    vec3 light = air.rgb + world.sunColour * (world.sunDirection.y * mix(0.25 * air.a, 1.0, sunlight));
    vec3 radiance = bed * passed + colour * light * (kGivenBack * (1.0 - exp(-murk)));

    vec3 reflected = reflect(direction, normal);
    reflected.y = max(reflected.y, 0.003);
    vec3 sky = min(skyAt(reflected).rgb, vec3(largest(world.sunColour + 8.0 * world.ambient)));
    vec3 hit = marchFrom(uv, 1.0 / max(ahead, 0.01), reflected);
    vec3 mirrored = mix(mix(0.5 * air.rgb, sky, ease(0.1, 0.6, air.a)),
                        textureLod(dryPicture, hit.xy, 0.0).rgb, hit.z);
    // Schlick's fifth power would let a bright bed drown the banks' picture.
    float fresnel = mix(kHeadOn, 1.0, square(square(1.0 - saturate(dot(normal, -direction)))));
    vec3 glint = specularGgx(normal, -direction, world.sunDirection, 0.05 + 0.1 * min(footprint, 1.0),
                             vec3(kHeadOn), kSunRadius);
    radiance = mix(radiance, mirrored, fresnel * surface) +
               world.sunColour * min(glint, 24.0) * (sunlight * surface);
    float veiled = (1.0 - transmittance(direction, range)) * (1.0 - largest(passed));
    outRadiance = vec4(mix(radiance, sky, veiled * (1.0 - fresnel)), 1.0);
}
