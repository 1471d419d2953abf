// One texel: (exposure, the share of the sun that is in view).
#include "shaders/render/scene_depth.glsl"
#include "shaders/render/short_code.glsl"

layout(binding = 0) uniform sampler2D smallScene;
uniform float seconds;  // since the earlier texel was drawn

flat in float exposure;  // these two are the earlier texel
flat in float sunInView;
flat in vec2 sunUv;
flat in float greyCard;
layout(location = 0) out vec4 outState;

const int kTaps = 48;
const float kMiddleGrey = 0.18;
// The eye adapts only this far, so that a dim room stays dim and a sunlit yard bright.
const float kAdaptation = 0.55;
const float kMostStops = 2.2;
// From full sun into a tunnel is a longer way than a storm has.
#ifdef FAIR
const float kMostOpening = 2.8;
const float kGlare = 0.76;  // the eye closes down less, so that white in the sun stays white
#else
const float kMostOpening = kMostStops;
#endif
const float kNightStops = 1.3;
const float kAdaptationRate = 1.8;  // per second
const float kFlareRate = 14.0;      // per second
const float kSunReach = 0.014;      // of the screen's height

void main() {
    compileOnce();
    vec2 sunReach = kSunReach * vec2(1.0 / view.aspect, 1.0);
    float roots = 0.0;
    float open = 0.0;
    for (int tap = 0; tap < kTaps; ++tap) {
        vec2 point = vogelPoint(tap, kTaps);
        // The taps crowd toward the middle of the picture, and a mean of square roots heeds what is
        // bright more than a mean of stops would.
        vec2 place = 0.5 + 0.55 * point * sqrt(length(point));
        roots += sqrt(max(luminance(textureLod(smallScene, place, 0.0).rgb), 1e-4));
        open += textureLod(sceneDepth, sunUv + point * sunReach, 0.0).r > 0.0 ? 0.0 : 1.0;
    }
    float metered = 2.0 * log2(roots / float(kTaps));
    float adapted = clamp((metered - greyCard) * kAdaptation, -kMostOpening, kMostStops);
#ifdef FAIR
    adapted = min(adapted, kGlare * adapted);
#endif
    // Moonlight is never opened up into day.
    adapted = max(adapted, mix(-kMostOpening, kNightStops, world.darkness));
    vec2 fromMiddle = abs(sunUv - 0.5);
    vec2 wanted = vec2(kMiddleGrey / exp2(greyCard + adapted - world.exposureStops),
                       open / float(kTaps) * ramp(0.52, 0.44, max(fromMiddle.x, fromMiddle.y)));
    vec2 kept = exp(-seconds * vec2(kAdaptationRate, kFlareRate));
    outState = vec4(mix(wanted, vec2(exposure, sunInView), kept), 0.0, 1.0);
}
