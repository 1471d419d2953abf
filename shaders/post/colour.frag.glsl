// From light to the display's colours.
#include "shaders/post/finish.glsl"
#include "shaders/post/tone.glsl"
#include "shaders/render/noise.glsl"

layout(binding = 1) uniform sampler2D lens;

in vec2 uv;
flat in float exposure;
flat in float hurt;
flat in float brightness;
flat in int grainSeed;
layout(location = 0) out vec4 outColour;

#ifdef FAIR
const float kVignette = 0.12;
const float kShoulder = 0.2;
const float kContrast = 0.17;
const float kSaturation = 1.0;
const vec3 kShadowTone = vec3(0.0);
const vec3 kHighlightTone = vec3(0.0);
#else
const float kVignette = 0.38;
const float kShoulder = 0.4;
const float kContrast = 0.17;
const float kSaturation = 0.93;
const vec3 kShadowTone = vec3(-0.016, 0.005, 0.022);
const vec3 kHighlightTone = vec3(0.022, 0.006, -0.022);
#endif
const vec3 kBlood = vec3(0.42, 0.01, 0.01);
const float kGrain = 0.011;

void main() {
    vec2 fromMiddle = uv - 0.5;
    float corner = 2.0 * dot(fromMiddle, fromMiddle);
    vec4 scattered = magnified(lens, uv);
    float gain = exposure * (1.0 - kVignette * corner);
    vec3 light = finishedLight(uv, gain * scattered.a) + max(scattered.rgb, 0.0) * gain;

    // A shoulder that keeps the hue, so that sunlit paint is not bleached.
    vec3 colour = toneMap(light * inversesqrt(1.0 + kShoulder * luminance(light)));
    colour = mix(colour, colour * colour * (3.0 - 2.0 * colour), kContrast);
    float luma = luminance(colour);
    vec3 toning = kShadowTone * (ramp(0.55, 0.15, luma) * ramp(-0.02, 0.12, luma)) +
                  kHighlightTone * (ramp(0.35, 0.75, luma) * ramp(1.0, 0.85, luma));
    colour = luma + ((colour - luma) * kSaturation + toning) * (1.0 - 0.55 * hurt);
    colour += (kBlood * (0.4 + luma) - colour) * (hurt * ease(0.12, 0.85, corner) * 0.85);

    // The sum of two even numbers is triangular, which dithers without a pattern.
    vec4 noise = randomOf(ivec2(gl_FragCoord.xy) + grainSeed * ivec2(419, 977));
    float grain = (4.0 * kGrain) * brightness * luma * (1.0 - luma);
    outColour = vec4(colour * brightness + (noise.x - noise.y) * (grain + 0.7 / 255.0), 1.0);
}
