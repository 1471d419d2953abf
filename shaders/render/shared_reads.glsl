// For fragment shaders. A software driver pays for each of a filtered read's four texels, but next
// to nothing for a derivative. So there each pixel of a square of four reads one texel, and learns
// the other three from its neighbours. All four must still be running.

#ifdef SOFTWARE
// What is included after this file may share its reads too.
#define SHARES_READS

// 0 or 1 each way: the pixel's place in its square.
vec2 cornerInSquare() { return vec2(ivec2(gl_FragCoord.xy) & 1); }

// A bilinear read, at the screen's own `uv`, of a smooth map of half its size or less.
vec4 magnified(sampler2D map, vec2 uv) {
    vec2 size = vec2(textureSize(map, 0));
    vec2 place = uv * size - 0.5;
    vec2 corner = cornerInSquare();
    // Where the middle of the square lies.
    vec2 cell = floor(place + vec2(dFdx(place.x), dFdy(place.y)) * (0.5 - corner) + 1.0 / 256.0);
    vec2 own = cell + corner;
    vec2 away = clamp(place - cell, -0.25, 1.25) - corner;
    vec4 value = texelFetch(map, ivec2(clamp(own, vec2(0.0), size - 1.0)), 0);
    value += dFdx(value) * away.x;
    return value + dFdy(value) * away.y;
}

// The sum over the square.
vec2 sumOverSquare(vec2 value) {
    vec2 toOther = 1.0 - 2.0 * cornerInSquare();
    value += value + dFdx(value) * toOther.x;
    return value + value + dFdy(value) * toOther.y;
}

#else

vec4 magnified(sampler2D map, vec2 uv) { return textureLod(map, uv, 0.0); }

#endif
