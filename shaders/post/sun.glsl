#include "shaders/render/frame.glsl"

// Where the sun is in the picture; far outside it if the sun is behind the eye.
vec2 sunUv() {
    vec4 clip = view.clipFromWorld * vec4(world.sunDirection, 0.0);
    return clip.w > 0.05 ? clip.xy / clip.w * 0.5 + 0.5 : vec2(9.0);
}
