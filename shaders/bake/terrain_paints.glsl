// What follows a terrain's shader, to find its tint and its masks at each of a list of points. The
// baker defines BAKE_CALLS. No name here may hide one of the author's functions.

// In w: the normal's X and Z, in twelve bits each.
uniform sampler2D bakePoints;  // [data, nearest]

void bakeTexel(ivec2 bakeAt, inout vec4 bakeOut[BAKE_TARGETS]) {
    vec4 bakePoint = texelFetch(bakePoints, bakeAt, 0);
    vec2 bakeTilt = (vec2((ivec2(bakePoint.ww) >> ivec2(0, 12)) & 4095) - 2048.0) / 2047.0;
    vec3 bakeNormal = vec3(bakeTilt, sqrt(max(1.0 - dot(bakeTilt, bakeTilt), 0.0))).xzy;
    BAKE_CALLS
}
