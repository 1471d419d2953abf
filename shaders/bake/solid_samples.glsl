// The field at every point of the grid, four to a texel, with x running fastest.

uniform vec3 bakePoints;  // along each axis

void bakeTexel(ivec2 texel, inout vec4 targets[1]) {
    ivec3 points = ivec3(bakePoints);
    int first = 4 * (texel.y * int(bakeSize.x) + texel.x);
    for (int lane = 0; lane < 4; ++lane) {
        int at = min(first + lane, points.x * points.y * points.z - 1);
        int row = at / points.x;
        float away = bakeField(vec3(ivec3(at % points.x, row % points.y, row / points.y)));
        targets[0] = vec4(targets[0].yzw, abs(away) < 1e37 ? away : 2e37);  // marks a NaN
    }
}
