// A mesh shows the very pixels that its flat sprite would, and gives them its own heights.
#include "shaders/sprites/view.glsl"

flat in ivec4 frame;
flat in ivec4 finish;
in float height;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 relief;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) - frame.xy;
    at.x = finish.y != 0 ? frame.z - 1 - at.x : at.x;
    ivec3 texel = ivec3(clamp(at, ivec2(0), frame.zw - 1), finish.x);
    colour = texelFetch(pictures, texel, 0);
    if (texel.xy != at || colour.a == 0.0) {
        discard;
    }
    relief = texelFetch(reliefs, texel, 0).rg;
#ifdef SHEARED
    relief.r = ceil(height - 0.01) / 255.0;
#else
    relief.r += float(finish.z) / 255.0;
#endif
    relief.g = max(relief.g, float(finish.w) / 255.0);
}
