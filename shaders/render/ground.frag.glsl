// The ground: its material, what traffic has done to it, and the water that lies on it. Every wet
// state comes from one depth of water, which is negative above the waterline.
#define RECEIVES
#include "shaders/render/shared_reads.glsl"
#include "shaders/render/ground.glsl"
#include "shaders/render/material.glsl"
#include "shaders/render/shadow.glsl"
#include "shaders/render/water.glsl"

layout(binding = kGroundMarkingsUnit) uniform sampler2D markingsMap;
layout(binding = kGroundDetailUnit) uniform sampler2D detailMap;
layout(binding = kGroundSlopesUnit) uniform sampler2D slopesMap;

layout(location = 0) out vec4 outColour;
layout(location = 1) out uvec2 outWords;

const vec3 kUp = vec3(0.0, 1.0, 0.0);

// Depths in metres. On the ground's gentle slopes the damp fringe is about a metre wide, and the
// soaked band a fifth of that.
const float kDampFrom = -0.012;
const float kSoakedFrom = -0.003;
const float kCoveredAt = 0.0012;

const float kReliefHeight = 0.009;

const float kDryRoughness = 0.74;
const float kDampRoughness = 0.42;
const float kSoakedRoughness = 0.2;

const float kJointWidth = 0.03;  // metres
const vec3 kTar = vec3(0.012);
const vec3 kWhitePaint = vec3(0.62, 0.62, 0.58);
const vec3 kYellowPaint = vec3(0.62, 0.38, 0.035);

struct Detail {
    float grain;
    float blotch;
    float crack;
    float sealant;
};

// The share of a pixel that the joints cover: their distance field, filtered with a box.
float jointCoverage(vec2 place) {
    vec2 away = abs(fract(place / max(world.jointSpacing, 1e-3) + 0.5) - 0.5) * world.jointSpacing;
    vec2 footprint = max(fwidth(place), 1e-5);
    vec2 overlap =
        clamp((kJointWidth + footprint) * 0.5 - away, vec2(0.0), min(footprint, kJointWidth));
    return world.jointSpacing > 0.0 ? largest(vec3(overlap / footprint, 0.0)) : 0.0;
}

// Paint wears off the grain's tops first, and soonest where wheels run.
float addMarkings(inout Surface surface, vec2 maskUv, Detail detail, float laneWear) {
    vec2 painted = texture(markingsMap, maskUv).rg;
    painted *= maskUv == clamp(maskUv, 0.0, 1.0) ? 1.0 : 0.0;
    // Close by, a texel is wider than a pixel, and the edge is sharpened back to where it lies.
    float texelsInPixel = length(fwidth(maskUv)) * float(textureSize(markingsMap, 0).x);
    vec2 sharpened = clamp((painted - 0.5 + (detail.grain - 0.5) * 0.3) * 4.0 + 0.5, 0.0, 1.0);
    painted = mix(sharpened, painted, ramp(0.3, 2.0, texelsInPixel));
    float worn = detail.grain * 0.55 + detail.blotch * 0.45 + laneWear * 0.2 + detail.crack * 0.5;
    painted *= mix(0.92, 0.15, ease(0.5, 0.72, worn));
    vec3 dirt = vec3(0.75 + 0.25 * surface.occlusion);
    surface.albedo =
        mix(mix(surface.albedo, kWhitePaint * dirt, painted.x), kYellowPaint * dirt, painted.y);
    return max(painted.x, painted.y);
}

// Where water shows between the stones. It keeps its contrast far off, where a map's mips lose it.
float glitterAt(vec2 place, Detail detail) {
    float footprint = length(fwidth(place));
    float stones = (valueNoise(place * 31.0) - 0.5) * ramp(0.12, 0.03, footprint);
    float patches = (valueNoise(place * 6.3) - 0.5) * ramp(0.7, 0.15, footprint);
    return ease(-0.22, 0.3,
                0.7 * stones + 0.5 * patches + (1.0 - detail.grain - detail.blotch) * 0.8);
}

void addWater(inout Surface surface, vec3 position, float depth, float dampness, float sealed,
              float relief) {
    float rainfall = world.rain * rainReaching(position + 0.2 * kUp);
    float damp = max(ease(kDampFrom, kSoakedFrom, depth), dampness);
    float soaked = ease(kSoakedFrom, 0.0, depth);
    float covered = ease(0.0, kCoveredAt, depth);
    surface.albedo *= mix(1.0, mix(0.55, 0.85, sealed), damp) * mix(1.0, 0.7, soaked);

    // Falling rain keeps a broken film on whatever is damp.
    float film = damp * rainfall * mix(ease(0.62, 0.38, relief) * 0.9, 0.9, sealed);
    float grain = surface.roughness / kDryRoughness;
    surface.roughness = mix(surface.roughness, kDampRoughness * grain, damp);
    surface.roughness = mix(surface.roughness, kSoakedRoughness, max(soaked, film));
    float range = length(fromEye);
    surface.roughness = mix(surface.roughness, rippledRoughness(range, rainfall), covered);

    vec2 slope = rippleSlope(position.xz, length(fwidth(position.xz)) * 0.5, range);
    slope *= saturate(rainfall * 8.0);
    vec3 underFilm = mix(surface.normal, kUp, 0.1 * damp + 0.5 * soaked);
    surface.normal = normalize(mix(underFilm, vec3(-slope.x, 1.0, -slope.y), covered));
    surface.occlusion = mix(surface.occlusion, 1.0, covered);
    surface.variation *= 1.0 - soaked;
}

void main() {
    carry();
    vec3 position = view.eye + fromEye;
    Surface surface = materialSurface(readMaps(mapUv, kUp), kUp);
    vec2 maskUv = groundUv(position.xz);
    vec2 detailUv = position.xz * world.groundDetailRepeats;
    vec4 mask = texture(groundMask, maskUv);
    vec4 detailTexel = texture(detailMap, detailUv);
    Detail detail = Detail(detailTexel.r, detailTexel.g, detailTexel.b, detailTexel.a);
#ifndef LEAN
    vec4 slopes = (texture(slopesMap, detailUv) * 255.0 - 128.0) / 127.0;
    surface.normal.xz -= 0.12 * slopes.xy + 0.06 * slopes.zw;
#endif

    float oil = ease(0.25, 0.75, mask.b + (detail.blotch - 0.5) * mask.b);
    surface.albedo *=
        (0.7 + 0.6 * detail.blotch) * (1.0 - 0.3 * mask.a) * (1.0 - 0.6 * detail.crack);
    surface.roughness *= 1.0 - 0.15 * mask.a;
    float paint = addMarkings(surface, maskUv, detail, mask.a);
    float joint = jointCoverage(position.xz);
    float tarred = max(joint, detail.sealant * 0.8);
    surface.albedo = mix(surface.albedo, kTar, max(tarred, 0.75 * oil));
    surface.occlusion *= 1.0 - 0.6 * max(joint, detail.crack);

    // The water's edge creeps into the hollows between stones, and along cracks.
    float relief = 0.55 * detail.grain + 0.45 * detail.blotch + 0.3 * (surface.occlusion - 0.9);
    // Occlusion is what dulls a reflection; the albedo gives back most of what it takes besides.
    float dulling = mix(world.dullestGround, 1.0, glitterAt(position.xz, detail));
    surface.occlusion *= dulling;
    surface.albedo *= mix(inversesqrt(dulling), 1.0, ramp(kSoakedFrom, 0.0, waterDepth(mask)));
    addWater(surface, position, waterDepth(mask) - (relief - 0.5) * kReliefHeight, mask.g,
             max(paint, max(oil, tarred)), relief);
    surface.wetness = 0.0;
    surface.mirrors = true;
    packSurface(surface, outColour, outWords);
}
