// A pool's surface; or the whole picture, for an eye that is under it.
#define SENDS
#include "shaders/render/frame.glsl"

// (centre, yaw), (size, depth, ripples), (colour, clarity), (eye under water, steps, halvings, 0)
uniform vec4 rows[4];

flat out vec4 poolRows[4];

void main() {
    carry();
    poolRows = rows;
    vec2 corner = vec2(ivec2(0x16, 0x34) >> gl_VertexID & 1) - 0.5;
    vec2 offset = turning(-rows[0].w) * (corner * rows[1].xy);
    gl_Position = rows[3].x > 0.0
                      ? vec4(2.0 * corner, kFirstPersonDepth, 1.0)
                      : view.clipFromWorld * vec4(rows[0].xyz + vec3(offset.x, 0.0, offset.y), 1.0);
}
