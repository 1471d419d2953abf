// A tent over three texels each way, from four filtered reads.
#include "shaders/sprites/view.glsl"

in vec2 uv;
out vec4 light;

void main() {
    vec2 reach = 0.5 / vec2(textureSize(lightMap, 0));
    vec2 across = vec2(reach.x, -reach.y);
    light = (textureLod(lightMap, uv + reach, 0.0) + textureLod(lightMap, uv - reach, 0.0) +
             textureLod(lightMap, uv + across, 0.0) + textureLod(lightMap, uv - across, 0.0)) * 0.25;
}
