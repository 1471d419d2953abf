// Marks too fine for a texture, in the model's own space, so that they stay on it as it moves.
#include "shaders/render/material.glsl"
#include "shaders/render/noise.glsl"

// In metres.
const float kScratchWidth = 0.0007;
const float kScratchLength = 0.03;
const float kLathePitch = 0.0016;
const float kStippleSize = 0.0014;
const float kRaindropSpacing = 0.009;

// Across the face, with x along the model's Z axis wherever the face runs that way.
vec2 facePlace() {
    vec3 face = abs(modelNormal);
    return face.z > 0.8 ? modelPosition.xy : face.x > face.y ? modelPosition.zy : modelPosition.zx;
}

// The slope of a dome in each cell of a grid, and 1 inside it.
vec3 domes(vec2 grid, float share) {
    vec4 dome = randomOf(ivec2(floor(grid)));
    vec2 fromCentre = (fract(grid) - (0.35 + 0.3 * dome.xy)) / (0.12 + 0.23 * dome.z * dome.z);
    return vec3(fromCentre, 1.0) * ramp(1.0, 0.6, dot(fromCentre, fromCentre)) *
           step(dome.w, share);
}

void addFineDetail(inout Surface surface, float rain) {
    vec2 place = facePlace();
    float footprint = length(fwidth(modelPosition.xyz)) * 0.5;
    vec2 slope = vec2(0.0);

    vec2 slanted = vec2(place.x / kScratchLength, (place.y + 0.07 * place.x) / kScratchWidth);
    float handled = valueNoise(place * 45.0);
    float scratch = ease(0.78, 0.95, valueNoise(slanted)) * ease(0.35, 0.8, handled) *
                    ramp(2.0 * kScratchWidth, 0.5 * kScratchWidth, footprint);
    scratch *= detail == kDetailScratches || detail == kDetailLathe ? 1.0 : 0.0;
    surface.albedo = mix(surface.albedo, vec3(0.3), 0.45 * scratch);
    surface.metalness = max(surface.metalness, scratch);

    float ring = sin(modelPosition.z * kTau / kLathePitch) * (0.5 + handled) *
                 ramp(0.6 * kLathePitch, 0.25 * kLathePitch, footprint);
    slope.x += detail == kDetailLathe ? 0.16 * ring : 0.0;

    vec3 grain =
        domes(place / kStippleSize, 1.0) * ramp(kStippleSize, 0.3 * kStippleSize, footprint);
    slope += detail == kDetailStipple ? 0.6 * grain.xy : vec2(0.0);

    float upward = ramp(-0.5, 0.6, modelNormal.y);
    vec3 drop = domes(place / kRaindropSpacing, 0.45 * rain * upward - 1e-3);
    surface.roughness = mix(surface.roughness, 0.06, drop.z);
    surface.albedo *= 1.0 - 0.25 * drop.z;
    slope = mix(slope, 0.9 * drop.xy, drop.z);
    mat2x3 frame = tangentFrame(fromEye, place, surface.faceNormal);
    surface.normal = normalize(surface.normal + frame * slope);
}
