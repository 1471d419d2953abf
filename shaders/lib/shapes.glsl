// Ramps, grids and edges. Lengths are metres.

const float kTurn = 6.2831853;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }

// 0 at `from` and 1 at `to`, which may be the lesser.
float ramp(float from, float to, float x) { return saturate((x - from) / (to - from)); }

// The same with soft ends.
float ease(float from, float to, float x) {
    float t = ramp(from, to, x);
    return t * t * (3.0 - 2.0 * t);
}

// The height of a half round of radius 1, `x` from its middle.
float dome(float x) { return sqrt(max(1.0 - x * x, 0.0)); }

float texelSize() { return bakeTileSize / bakeSize.x; }

// How many things of about this size fit in the tile. Being whole is what makes a pattern tile.
vec2 cellsOf(vec2 size) { return max(floor(bakeTileSize / size + 0.5), 1.0); }
float cellsOf(float size) { return max(floor(bakeTileSize / size + 0.5), 1.0); }

// The signed metres from a coordinate of uv to the nearest of a set of evenly spaced lines.
float toLines(float coordinate, float spacing) {
    float count = cellsOf(spacing);
    return (fract(coordinate * count + 0.5) - 0.5) * bakeTileSize / count;
}

// The share of a texel that lies where a signed distance is negative.
float inside(float away) { return saturate(0.5 - away / texelSize()); }

// The share of a texel that a line covers; one thinner than a texel fades and does not break up.
float stroke(float away, float width) {
    return inside(abs(away) - 0.5 * width) - inside(abs(away) + 0.5 * width);
}

// 1 for detail that the texture can hold, falling towards 0 for what would only alias.
float resolved(float size) { return saturate(size / (2.0 * texelSize())); }

vec2 rotated(vec2 point, float turns) {
    vec2 axis = vec2(cos(kTurn * turns), sin(kTurn * turns));
    return vec2(dot(point, axis), point.y * axis.x - point.x * axis.y);
}

// A slanted copy of uv, for grain that runs at an angle. Whole `steps` keep it tiling.
vec2 sheared(vec2 uv, float steps) { return vec2(uv.x + steps * uv.y, uv.y); }

// uv turned by 45 degrees. It still tiles, and features come out smaller by the root of two.
vec2 diagonal(vec2 uv) { return vec2(uv.x + uv.y, uv.y - uv.x); }

// The signed distance to a box round the origin, which reaches `halfSize` each way.
float toBox(vec2 point, vec2 halfSize) {
    vec2 over = abs(point) - halfSize;
    return length(max(over, 0.0)) + min(max(over.x, over.y), 0.0);
}

// The metres from the nearest point of a grid.
vec2 toGrid(vec2 uv, vec2 spacing) {
    return vec2(toLines(uv.x, spacing.x), toLines(uv.y, spacing.y));
}

// A mask that hangs below a point: `width` wide there, and gone after `fall` metres.
float dribble(vec2 offset, float width, float fall) {
    float left = saturate(1.0 - offset.y / fall);
    return saturate(1.0 - square(offset.x / (width * (0.25 + 0.3 * left)))) * left * left *
           ramp(0.0, 0.3 * width, offset.y);
}
