// Smears the world along the camera's motion. The first-person model moves with the camera.
#include "shaders/render/scene_depth.glsl"

layout(binding = 0) uniform sampler2D scene;
uniform mat4 earlierClipFromWorld;
uniform float shutter;  // as a share of the time between the two views

in vec2 uv;
layout(location = 0) out vec4 outRadiance;

const int kTaps = 8;
const float kLongestSmear = 0.04;  // of the screen

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 position = view.eye + rayThrough(uv, view.lens) * sceneDistance(pixel);
    vec4 earlier = earlierClipFromWorld * vec4(position, 1.0);
    vec2 smear = (uv - (earlier.xy / max(earlier.w, 1e-3) * 0.5 + 0.5)) * shutter;
    smear *= min(1.0, kLongestSmear / max(length(smear), 1e-6));
    smear = isInHand(texelFetch(sceneDepth, pixel, 0).r) ? vec2(0.0) : smear;

    float jitter = pixelNoise(gl_FragCoord.xy);
    vec4 sum = vec4(texelFetch(scene, pixel, 0).rgb, 1.0);
    for (int tap = 0; tap < kTaps; ++tap) {
        vec2 place = uv + smear * ((float(tap) + jitter) / float(kTaps) - 0.5);
        bool inHand = isInHand(textureLod(sceneDepth, place, 0.0).r);
        sum += inHand ? vec4(0.0) : vec4(textureLod(scene, place, 0.0).rgb, 1.0);
    }
    outRadiance = sum / sum.a;
}
