#include "shaders/render/device.glsl"
#include "shaders/ui/shared.glsl"

layout(binding = kQuadUnit) uniform isampler2D quads;
uniform vec2 windowSize;

out vec2 local;  // pixels from the middle
out vec2 texel;
flat out vec4 colour;
flat out vec4 form;  // reach, measure and stroke
flat out vec2 edge;  // blur and halo
flat out int shape;

vec4 floatsAt(int index) { return intBitsToFloat(listTexel(quads, index)); }

Quad quadAt(int index) {
    int first = 5 * index;
    vec4 box = floatsAt(first);
    ivec4 words = listTexel(quads, first + 3);
    vec3 measures = intBitsToFloat(words.yzw);
    vec4 edges = floatsAt(first + 4);
    return Quad(box.xy, box.zw, floatsAt(first + 1), floatsAt(first + 2), words.x, measures.x,
                measures.y, measures.z, edges.x, edges.y, edges.zw);
}

void main() {
    Quad quad = quadAt(gl_VertexID / 6);
    vec2 corner = vec2(ivec2(0x16, 0x34) >> (gl_VertexID % 6) & 1);
    // A glyph's picture has its margin already.
    float margin = quad.shape == kGlyph ? 0.0 : quad.stroke + quad.blur + quad.halo;
    local = (corner * 2.0 - 1.0) * (quad.reach + margin);
    texel = mix(quad.texels.xy, quad.texels.zw, corner);
    colour = quad.colour;
    form = vec4(quad.reach, quad.measure, quad.stroke);
    edge = vec2(quad.blur, quad.halo);
    shape = quad.shape;

    vec2 across = vec2(cos(quad.angle), sin(quad.angle));
    vec2 pixel = quad.centre + across * local.x + vec2(-across.y, across.x) * local.y;
    gl_Position = vec4((pixel / windowSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
