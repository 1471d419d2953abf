// What the place and the rain do to any surface: applied after decals, in world space.
#include "shaders/render/noise.glsl"
#include "shaders/render/shadow.glsl"
#include "shaders/render/surface_buffer.glsl"

const vec3 kGrime = vec3(0.1, 0.08, 0.06);
#if defined(FAIR) && defined(DRY)
const float kGrimeShare = 0.2;
#else
const float kGrimeShare = 0.55;
#endif
const float kWetRoughness = 0.17;
const float kPooledRoughness = 0.09;
const float kKerbHeight = 0.12;  // metres
const float kDampBandHeight = 0.45;  // metres
const float kBeadSpacing = 0.022;    // metres
const float kBeadsFadeTo = 3.5;      // metres from the eye

// Water fills the pores, so light bounces longer inside: the colour deepens as it darkens.
vec3 soaked(vec3 albedo, float amount) {
    vec3 hue = albedo * (1.0 / max(largest(albedo), 1e-3));
    return albedo * (1.0 + (0.2 * hue - 0.7) * amount);
}

// One drop in some of the cells of a grid: its slope, and 1 inside it.
vec3 beadAt(vec2 grid, float share) {
    vec4 bead = randomOf(ivec2(floor(grid)));
    vec2 fromCentre = (fract(grid) - (0.3 + 0.4 * bead.xy)) / (0.1 + 0.2 * bead.z * bead.z);
    float inside = ramp(1.0, 0.7, dot(fromCentre, fromCentre)) * float(bead.w < share);
    return vec3(fromCentre, 1.0) * inside;
}

void addBeads(inout Surface surface, vec3 position, float share) {
    vec3 face = abs(surface.faceNormal);
    mat2x3 axes = face.y > 0.7     ? mat2x3(1, 0, 0, 0, 0, 1)
                  : face.x > face.z ? mat2x3(0, 0, 1, 0, 1, 0)
                                    : mat2x3(1, 0, 0, 0, 1, 0);
    vec3 bead = beadAt(position * axes / kBeadSpacing, share) *
                ramp(kBeadsFadeTo, 0.4 * kBeadsFadeTo, distance(position, view.eye));
    surface.normal = normalize(surface.normal + axes * bead.xy * 0.7);
    surface.roughness = mix(surface.roughness, 0.08, bead.z);
}

// Breaks up a texture's tiling. Sun and salt also bleach strong colours, in patches.
void vary(inout Surface surface, float blotch) {
    float deviation = (blotch - 0.5) * surface.variation;
    surface.albedo *= 1.0 + deviation * vec3(1.4, 1.5, 1.6);
    surface.roughness = saturate(surface.roughness - deviation * 0.3);
    float bleached = ease(0.35, 0.85, blotch) * saturate(surface.variation * 1.2);
    surface.albedo = mix(surface.albedo, vec3(luminance(surface.albedo) * 1.15), 0.5 * bleached);
}

// Years of rain have drawn dirt down every wall, in bands wide enough to show from afar.
void addGrime(inout Surface surface, vec3 position, float blotch, float streak) {
    float band = valueNoise(vec2(dot(position.xz, vec2(2.3, 2.9)), position.y * 0.16 + blotch));
    float grime = ease(0.4, 0.95, band * 0.6 + streak * 0.25 + (1.0 - blotch) * 0.3) *
                  ramp(0.7, 0.3, abs(surface.faceNormal.y)) * saturate(surface.variation * 3.0) *
                  ramp(120.0, 20.0, distance(position, view.eye));
    vec3 dirty = kGrime * (0.4 + 3.0 * luminance(surface.albedo));
    surface.albedo = mix(surface.albedo, dirty, kGrimeShare * grime);
}

// Most on what faces up, in streaks on walls, and in a band where drops splash off the ground.
float wetnessAt(vec3 position, vec3 face, float blotch, float streak) {
    float runOff = mix(0.45, 1.0, streak) * ramp(-0.5, -0.05, face.y);
    float splashed = ramp(kDampBandHeight * (0.5 + blotch), 0.05, position.y - world.groundLevel);
    vec3 inOpenAir = position + vec3(face.x, 1.0, face.z) * 0.3;
    return max(mix(runOff, 1.0, ease(0.2, 0.8, face.y)), splashed) * saturate(world.rain * 2.0) *
           rainReaching(inOpenAir);
}

// A film lies on what is sealed, sinks into what is porous, and pools on what is level.
void wet(inout Surface surface, float wetness, float blotch) {
    float absorbed = mix(0.15, 1.0, surface.porosity) * (1.0 - surface.metalness);
    surface.albedo = soaked(surface.albedo, wetness * absorbed);
    float film = wetness * (1.0 - 0.45 * surface.porosity);
    float pooled = wetness * ramp(0.97, 0.995, surface.faceNormal.y) *
                   ease(0.48, 0.66, blotch + (1.0 - surface.occlusion) * 0.3);
    surface.roughness = mix(surface.roughness, min(surface.roughness, kWetRoughness), film);
    surface.roughness = mix(surface.roughness, kPooledRoughness, pooled);
    surface.normal =
        normalize(mix(surface.normal, surface.faceNormal, max(0.45 * film, 0.9 * pooled)));
}

void weather(inout Surface surface, vec3 position, bool inHand) {
    // One slanted slice of noise serves every side, so nothing shows where faces meet.
    vec2 slice = position.xz + position.y * vec2(0.71, -0.83);
    float blotch = valueNoise(slice * 0.37);
#ifndef LEAN
    blotch = blotch * 0.65 + valueNoise(slice.yx * 1.3) * 0.35;
#endif
#ifdef FAIR
    // Clear air shows land on which a blotch is finer than a pixel.
    blotch = mix(blotch, 0.5, ramp(0.3, 1.2, distance(position, view.eye) * view.pixelAngle));
#endif
    float streak = valueNoise(vec2(dot(position.xz, vec2(9.0, 7.3)), position.y * 0.35));
    streak = mix(ease(0.35, 0.75, streak + (blotch - 0.5) * 0.8), 0.4,
                 inHand ? 1.0 : ramp(15.0, 45.0, distance(position, view.eye)));
    float wetness = surface.wetness * wetnessAt(position, surface.faceNormal, blotch, streak);

    vary(surface, blotch);
    wet(surface, wetness, inHand ? 0.0 : blotch);
#ifndef LEAN
    addGrime(surface, position, blotch, streak);
    addBeads(surface, position, inHand ? 0.0 : wetness * (1.0 - surface.porosity));
#endif
    // Kerbs, floors and covers lie near enough to the ground to share its reflection.
    bool onGround = abs(position.y - world.groundLevel) < kKerbHeight;
    surface.mirrors = surface.mirrors || (onGround && surface.faceNormal.y > 0.99);
}
