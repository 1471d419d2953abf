// Smooths the steps in edges, sharpens the texture between them, and adds the lens's aberration,
// all from five unfiltered taps. It comes before the tone mapping, and so needs no pass of its own.
#include "shaders/render/frame.glsl"
#include "shaders/render/shared_reads.glsl"

layout(binding = 0) uniform sampler2D scene;

// The edge smoothing, the softening of thin lines, the sharpening, and the aberration in pixels.
flat in vec4 finishing;

const float kSmoothing = 0.6;  // the share of a pixel that its neighbours take on an edge
// With this, x / (1 + x) is near to what the tone mapping will make of exposed light.
const float kPreviewGain = 5.0;

// Roughly as it will look, with its luma in alpha.
vec4 previewAt(vec2 uv, float gain) {
    vec3 light = textureLod(scene, uv, 0.0).rgb;
    float luma = luminance(light);
    return vec4(light, luma) * (gain / (1.0 + gain * luma));
}

// The scene's light, times `exposure`.
vec3 finishedLight(vec2 uv, float exposure) {
    float gain = kPreviewGain * exposure;
    vec4 middle = previewAt(uv, gain);
    vec2 texel = 1.0 / vec2(textureSize(scene, 0));
#ifdef SOFTWARE
    vec2 outward = 2.0 * cornerInSquare() - 1.0;
    vec4 innerX = middle - dFdx(middle) * outward.x;
    vec4 innerY = middle - dFdy(middle) * outward.y;
#else
    const vec2 outward = vec2(1.0);
    vec4 innerX = previewAt(uv - vec2(texel.x, 0.0), gain);
    vec4 innerY = previewAt(uv - vec2(0.0, texel.y), gain);
#endif
    vec4 outerX = previewAt(uv + vec2(outward.x * texel.x, 0.0), gain);
    vec4 outerY = previewAt(uv + vec2(0.0, outward.y * texel.y), gain);

    vec4 steps = vec4(innerX.a, outerX.a, innerY.a, outerY.a) - middle.a;
    vec2 change = abs(steps.xz) + abs(steps.yw);
    float perContrast = 1.0 / (0.5 + middle.a);
    float edge = ramp(0.08, 0.18, (change.x + change.y) * perContrast) * finishing.x;
    vec2 squared = change * change;
    float upright = squared.x / (squared.x + squared.y + 1e-6);
    // A pixel that stands out from both its neighbours is too fine for the grid, and would beat
    // against it. So it is blended across its edge as well as along it.
    float alone = mix(steps.z * steps.w, steps.x * steps.y, upright) * square(perContrast);
    upright += (0.5 - upright) * (ramp(0.0, 0.004, alone) * finishing.y);

    vec4 across = innerX + outerX;
    vec4 upward = innerY + outerY;
    float detail = clamp(middle.a - 0.25 * (across.a + upward.a), -0.07, 0.07);
    vec2 shares = vec2(1.0 - upright, upright) * (0.5 * kSmoothing * edge);
    float own = 1.0 - kSmoothing * edge + detail * finishing.z * (1.0 - edge) / (middle.a + 0.02);
    vec3 colour = middle.rgb * own + across.rgb * shares.x + upward.rgb * shares.y;

    // Red and blue part either way from green.
    vec2 fromMiddle = uv - 0.5;
    vec2 parting = clamp(fromMiddle * (dot(fromMiddle, fromMiddle) * finishing.w), -0.5, 0.5) * outward;
    colour.rb += ((outerX.rb - innerX.rb) * parting.x + (outerY.rb - innerY.rb) * parting.y) *
                 vec2(-1.0, 1.0);
    float headroom = max(1.0 - luminance(colour), 0.4 * (1.0 - middle.a) + 1e-5);
    return max(colour, 0.0) * (1.0 / kPreviewGain / headroom);
}
