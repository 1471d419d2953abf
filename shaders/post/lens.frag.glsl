// All the light that the lens scatters, at reduced resolution: bloom, streak, flare and dirt.
// Alpha scales the light that is not scattered.
#include "shaders/render/frame.glsl"
#include "shaders/render/noise.glsl"
#include "shaders/render/short_code.glsl"

layout(binding = 0) uniform sampler2D bloom;
layout(binding = 1) uniform sampler2D streak;

in vec2 uv;
flat in float exposure;
flat in float sunInView;
flat in vec2 sunUv;
layout(location = 0) out vec4 outRadiance;

#if defined(LAMPLIT)
const float kBloomShare = 0.085;
#elif defined(FAIR)
const float kBloomShare = 0.035;
#else
const float kBloomShare = 0.06;
#endif
#ifdef FAIR
const float kLocalAdaptation = 0.16;
const vec3 kStreakTint = vec3(0.004, 0.005, 0.009);
const float kDirt = 0.0;
#else
const float kLocalAdaptation = 0.24;
const vec3 kStreakTint = vec3(0.014, 0.019, 0.045);
const float kDirt = 0.6;
#endif

struct Ghost {
    float along;   // from the middle of the picture (0) to the sun (1)
    float radius;  // of the picture's height
    vec3 tint;
};

const Ghost kGhosts[4] = {Ghost(0.45, 0.035, vec3(0.9, 0.6, 0.25)),
                          Ghost(-0.3, 0.07, vec3(0.2, 0.5, 0.45)),
                          Ghost(-0.65, 0.028, vec3(0.9, 0.45, 0.5)),
                          Ghost(-1.1, 0.15, vec3(0.12, 0.2, 0.4))};

// The six-bladed iris's own distance from its middle.
float irisDistance(vec2 point) {
    point = abs(point);
    return mix(max(point.x * 0.866 + point.y * 0.5, point.y), length(point), 0.35);
}

vec3 flare(vec2 point, vec2 sun) {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < kGhosts.length(); ++index) {
        float reach = irisDistance(point - sun * kGhosts[index].along) / kGhosts[index].radius;
        sum += kGhosts[index].tint * (ease(1.0, 0.8, reach) * (0.5 + 0.5 * reach) * 0.006);
    }
    vec2 fromSun = point - sun;
    float veil = 0.00035 / (dot(fromSun, fromSun) + 0.004);
    return (sum + veil) * world.sunColour;
}

// Dried drops, far out of focus.
float dirt(vec2 point) {
    float sum = 0.0;
    for (int layer = 0; layer < rolled(2); ++layer) {
        vec2 grid = (layer == 0 ? turning(0.4) * 7.0 : turning(1.4) * 17.0) * point;
        vec4 spot = randomOf(ivec2(floor(grid)) + 40 * layer);
        float reach = length(fract(grid) - 0.35 - 0.3 * spot.xy) / (0.12 + 0.22 * spot.z);
        sum += ease(1.0, 0.7, reach) * square(square(spot.w));
    }
    return sum;
}

void main() {
    compileOnce();
    vec2 toHeights = vec2(view.aspect, 1.0);
    vec2 point = (uv - 0.5) * toHeights;
    vec3 blurred = textureLod(bloom, uv, 0.0).rgb;
    // As a printer dodges and burns: bright regions are held back, and dark ones lifted.
    float stops = log2(max(luminance(blurred) * exposure / 0.14, 1e-3));
    float local = exp2(-kLocalAdaptation * clamp(stops, -2.5, 4.0));
    vec3 glow = blurred * (kBloomShare * local) +
                flare(point, (sunUv - 0.5) * toHeights) * sunInView;
    // Dirt shows only against strong light.
    glow *= 1.0 + dirt(point) * ramp(0.03, 0.15, luminance(glow) * exposure) * kDirt;
    outRadiance = vec4(glow + textureLod(streak, uv, 0.0).rgb * kStreakTint,
                       (1.0 - kBloomShare) * local);
}
