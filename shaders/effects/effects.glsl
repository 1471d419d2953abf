#include "shaders/effects/shared.glsl"
#include "shaders/render/device.glsl"
#include "shaders/render/frame.glsl"

// Integers, since a driver may flush to zero the float that has a small integer's bits.
layout(binding = kEffectsUnit) uniform isampler2D items;

ivec4 itemWords(int item, int row) { return listTexel(items, 4 * item + row); }
vec4 itemFloats(int item, int row) { return intBitsToFloat(itemWords(item, row)); }

// The two triangles of a quad from -1 to 1, anticlockwise.
vec2 quadCorner(int vertex) { return vec2(ivec2(0x16, 0x34) >> (vertex % 6) & 1) * 2.0 - 1.0; }

// Two unit vectors in the plane of `normal`, the first level until it is turned by `angle`.
mat2x3 planeOf(vec3 normal, float angle) {
    vec3 level = abs(normal.y) > 0.9 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(normal.z, 0.0, -normal.x));
    return mat2x3(level, cross(normal, level)) * turning(angle);
}

// Where a point of a picture, from -1 to 1 with y up, lies in an atlas four cells wide.
vec2 atlasUv(int cell, vec2 point, float rows) {
    return (vec2(cell % 4, cell / 4) + 0.5 + vec2(0.5, -0.5) * point) / vec2(4.0, rows);
}

float white() { return luminance(world.ambient + 0.2 * world.sunColour); }

// From dull red to yellow-white.
vec3 incandescence(float heat) {
    float squared = heat * heat;
    return squared * vec3(14.0, 1.6 + 4.4 * heat, 0.15 + 1.1 * squared);
}
