// What follows a terrain's shader, to find the height at each of a list of places.

uniform sampler2D bakePoints;  // [data, nearest]

void bakeTexel(ivec2 texel, inout vec4 targets[1]) {
    targets[0].x = height(texelFetch(bakePoints, texel, 0).xz);
}
