// The whole screen, with the exposure pass's texel read once a vertex instead of once a pixel.
layout(binding = 3) uniform sampler2D exposureState;

out vec2 uv;
flat out float exposure;
flat out float sunInView;

void main() {
    vec2 state = texelFetch(exposureState, ivec2(0), 0).xy;
    exposure = state.x;
    sunInView = state.y;
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
