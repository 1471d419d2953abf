// From light to the display's colours, with their luma in alpha for the finish.
#include "shaders/post/tone.glsl"

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D lens;
uniform float hurt;

in vec2 uv;
flat in float exposure;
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

void main() {
    vec2 fromMiddle = uv - 0.5;
    float corner = 2.0 * dot(fromMiddle, fromMiddle);
    vec4 scattered = textureLod(lens, uv, 0.0);
    vec3 light = textureLod(scene, uv, 0.0).rgb * scattered.a + scattered.rgb;

    light *= exposure * (1.0 - kVignette * corner);
    // A shoulder that keeps the hue, so that sunlit paint is not bleached.
    vec3 colour = toneMap(light * inversesqrt(1.0 + kShoulder * luminance(light)));
    colour = mix(colour, colour * colour * (3.0 - 2.0 * colour), kContrast);
    float luma = luminance(colour);
    vec3 toning = kShadowTone * (ramp(0.55, 0.15, luma) * ramp(-0.02, 0.12, luma)) +
                  kHighlightTone * (ramp(0.35, 0.75, luma) * ramp(1.0, 0.85, luma));
    colour = luma + ((colour - luma) * kSaturation + toning) * (1.0 - 0.55 * hurt);
    colour += (kBlood * (0.4 + luma) - colour) * (hurt * ease(0.12, 0.85, corner) * 0.85);
    outColour = vec4(colour + (pixelNoise(gl_FragCoord.xy) - 0.5) * (1.0 / 255.0), luma);
}
