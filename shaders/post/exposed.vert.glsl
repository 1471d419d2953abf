// The whole screen, with what the last passes need worked out once a vertex, not once a pixel.
#include "shaders/render/frame.glsl"

layout(binding = 3) uniform sampler2D exposureState;
uniform vec4 givenFinishing;
uniform vec2 hurtAndBrightness;

out vec2 uv;
flat out float exposure;
flat out float sunInView;
flat out vec2 sunUv;      // far outside the picture if the sun is behind the eye
flat out float greyCard;  // its light out of doors, in stops
flat out vec4 finishing;
flat out float hurt;
flat out float brightness;
flat out int grainSeed;

void main() {
    vec2 state = textureLod(exposureState, vec2(0.5), 0.0).xy;
    exposure = state.x;
    sunInView = state.y;
    vec4 sun = view.clipFromWorld * vec4(world.sunDirection, 0.0);
    sunUv = sun.w > 0.05 ? sun.xy / sun.w * 0.5 + 0.5 : vec2(9.0);
    greyCard = log2(max(0.18 * luminance(world.ambient + 0.2 * world.sunColour), 1e-3));
    finishing = givenFinishing;
    hurt = hurtAndBrightness.x;
    brightness = hurtAndBrightness.y;
    grainSeed = int(fract(world.time) * 24.0);
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
