// What the LEAN air pass found, at a quarter of the size.
#include "shaders/render/fog.glsl"
#include "shaders/render/shared_reads.glsl"

layout(binding = kAirUnit) uniform sampler2D airMap;
layout(binding = kHorizonUnit) uniform sampler2D horizonMap;

// It stores shares, which the full-resolution distance scales, so they blur harmlessly.
Air leanAirAt(vec2 uv) {
    vec4 air = max(magnified(airMap, uv), 0.0);
    return Air(air.x, air.y, air.w);
}

// It is smooth, so dithering does as well as filtering.
vec4 leanHorizonAt(vec2 uv) {
    vec2 dither = (pixelNoise(gl_FragCoord.xy) - 0.5) * vec2(4.0, 3.0) / view.size;
    return textureLod(horizonMap, uv + dither, 0.0);
}
