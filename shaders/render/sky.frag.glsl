#include "shaders/render/sky.glsl"

layout(binding = kAirUnit) uniform sampler2D airMap;

in vec2 uv;
layout(location = 0) out vec4 outRadiance;

void main() {
    vec4 air = textureLod(airMap, uv, 0.0);
    vec3 direction = normalize(rayThrough(uv, view.lens));
    outRadiance = vec4(skyThroughAir(direction, Air(1.0, air.y, air.w)), 1.0);
}
