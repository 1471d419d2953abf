#include "shaders/render/frame.glsl"

in vec2 local;
flat in vec4 colour;
flat in float splashChance;
flat in float splashAge;
layout(location = 0) out vec4 outRadiance;

const float kCrownSpikes = 2.5;  // either side of the middle

// Droplets that fan out from where the drop landed.
float crown() {
    float fan = local.x / max(local.y, 0.05);
    float around = fan * kCrownSpikes + splashChance * 37.0;
    float spike = ramp(0.45, 0.1, abs(fract(around) - 0.5));
    float height = sqrt(splashAge) * (0.35 + 0.55 * fract(floor(around) * 0.618));
    return spike * ramp(0.22, 0.0, abs(local.y - height)) * (1.0 - splashAge);
}

void main() {
    // It fades to nothing at the triangle's edges, which would otherwise break into dots.
    float streak = saturate(local.y * 6.0) * saturate(1.5 * (1.0 - local.y - abs(local.x)));
    outRadiance = vec4(colour.rgb, 1.0) * (colour.a * (splashAge < 0.0 ? streak : crown()));
}
