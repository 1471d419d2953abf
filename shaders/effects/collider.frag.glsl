#include "shaders/render/frame.glsl"

uniform float reach;  // metres

in vec3 fromEye;
in vec3 toEdges;
flat in vec4 paint;
layout(location = 0) out vec4 outRadiance;

void main() {
    float pixels = -largest(-toEdges / max(fwidth(toEdges), vec3(1e-6)));
    float opacity = mix(paint.a, 1.0, ramp(1.0, 0.3, pixels));
    outRadiance = vec4(paint.rgb, 1.0) * (opacity * ramp(reach, 0.8 * reach, length(fromEye)));
}
