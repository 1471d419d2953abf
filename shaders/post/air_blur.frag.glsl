// Averages four by four pixels of the air pass, leaving out those at another depth.
#include "shaders/render/frame.glsl"

layout(binding = 0) uniform sampler2D noisy;

layout(location = 0) out vec4 outAir;

const float kSameSurface = 0.15;  // as a share of the distance

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(noisy, 0) - 1;
    float ahead = texelFetch(noisy, pixel, 0).z;
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 16; ++tap) {
        ivec2 offset = ivec2(tap & 3, tap >> 2) - 2;
        vec4 air = texelFetch(noisy, clamp(pixel + offset, ivec2(0), last), 0);
        sum += vec4(air.xy, 1.0, air.w) * ramp(kSameSurface, 0.0, abs(air.z / ahead - 1.0));
    }
    sum /= sum.z;
    outAir = vec4(sum.xy, ahead, sum.w);
}
