// One texel: (exposure, the share of the sun that is in view).
#include "shaders/post/sun.glsl"
#include "shaders/render/scene_depth.glsl"

layout(binding = 0) uniform sampler2D smallScene;
layout(binding = 1) uniform sampler2D earlier;
uniform float seconds;  // since the earlier texel was drawn

layout(location = 0) out vec4 outState;

const int kMeterTaps = 48;
const int kSunTaps = 16;
const float kMiddleGrey = 0.18;
// The eye adapts only this far, so that a dim room stays dim and a sunlit yard bright.
const float kAdaptation = 0.55;
const float kMostStops = 2.2;
const float kAdaptationRate = 1.8;  // per second
const float kFlareRate = 14.0;      // per second
const float kSunReach = 0.014;      // of the screen's height

// In stops. The taps crowd toward the middle of the picture, and a mean of square roots heeds
// what is bright more than a mean of stops would.
float meteredLight() {
    float sum = 0.0;
    for (int tap = 0; tap < kMeterTaps; ++tap) {
        vec2 point = vogelPoint(tap, kMeterTaps);
        vec2 place = 0.5 + 0.55 * point * sqrt(length(point));
        sum += sqrt(max(luminance(textureLod(smallScene, place, 0.0).rgb), 1e-4));
    }
    return 2.0 * log2(sum / float(kMeterTaps));
}

float sunInView() {
    vec2 sun = sunUv();
    float open = 0.0;
    for (int tap = 0; tap < kSunTaps; ++tap) {
        vec2 place = sun + vogelPoint(tap, kSunTaps) * kSunReach * vec2(1.0 / view.aspect, 1.0);
        open += textureLod(sceneDepth, place, 0.0).r > 0.0 ? 0.0 : 1.0;
    }
    vec2 fromMiddle = abs(sun - 0.5);
    return open / float(kSunTaps) * ramp(0.52, 0.44, max(fromMiddle.x, fromMiddle.y));
}

void main() {
    float greyCard = log2(max(0.18 * luminance(world.ambient + 0.2 * world.sunColour), 1e-3));
    float adapted = clamp((meteredLight() - greyCard) * kAdaptation, -kMostStops, kMostStops);
    vec2 wanted = vec2(kMiddleGrey / exp2(greyCard + adapted), sunInView());
    vec2 kept = exp(-seconds * vec2(kAdaptationRate, kFlareRate));
    outState = vec4(mix(wanted, texelFetch(earlier, ivec2(0), 0).xy, kept), 0.0, 1.0);
}
