// Woven cloth.
#include <noise.glsl>

struct Thread {
    float height;  // in [0, 1], of whichever thread is on top
    float body;    // 1 on a thread, and 0 in the gaps between them
    float weft;    // 1 if that thread runs along u
    float random;  // in [0, 1), the same all along it
};

// A thread's height, `across` from its middle in pitches, and `along` its cycle of over and under.
// Internal.
float threadHeight(float across, float along, float fill) {
    return dome(2.0 * across / fill) * (0.62 + 0.38 * clamp(1.3 * sin(kTurn * along), -1.0, 1.0));
}

// Threads lie `pitch` metres apart, and those along v and along u take up `fill` of that. Each
// passes over `skip` others and then under as many: 1 is a plain weave and 2 a twill.
Thread weave(vec2 uv, float pitch, vec2 fill, float skip, int layer) {
    float cycle = 2.0 * skip;
    vec2 count = vec2(cellsOf(pitch * cycle) * cycle);
    vec2 point = uv * count;
    vec2 index = floor(point);
    vec2 across = point - index - 0.5;
    float warpHeight = threadHeight(across.x, (point.y + index.x) / cycle, fill.x);
    float weftHeight = threadHeight(across.y, (point.x + index.y) / cycle + 0.5, fill.y);
    float weft = step(warpHeight, weftHeight);
    float height = max(warpHeight, weftHeight);
    float random = hash(vec2(mix(index.x, index.y, weft), weft), count, layer);
    float sharp = resolved(0.8 * pitch);
    return Thread(mix(0.6, height, sharp), mix(0.8, ramp(0.0, 0.25, height), sharp), weft, random);
}

// Noise drawn out along a thread's fibres, which are about `width` thick.
float fibres(vec2 uv, Thread thread, float width, int layer) {
    return grain(mix(uv, uv.yx, thread.weft), width * vec2(1.0, 12.0), layer);
}
