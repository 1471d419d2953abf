// The marks of use and weather, as masks in [0, 1]. v runs down.
#include <cells.glsl>

// Bowed lines that taper to both ends, up to twice `reach` long and `width` wide, in `share` of the
// cells of a grid. A `spread` of 0 lays them all along u, and 1 points them every way.
float scratches(vec2 uv, float reach, float width, float share, float spread, int layer) {
    vec2 cells = vec2(cellsOf(reach));
    float cellSize = bakeTileSize / cells.x;
    uint key = layerKey(layer);
    vec2 point = uv * cells + quarters(key).xy;
    vec2 home = floor(point);
    float mask = 0.0;
    for (int index = 0; index < 9; ++index) {
        int row = (index * 11) >> 5;
        vec2 cell = home + vec2(index - 3 * row - 1, row - 1);
        uint bits = cellBits(cell, cells, key);
        vec4 place = quarters(bits);
        vec4 shape = quarters(pcg(bits));
        vec2 offset = point - cell - place.xy;
        float slant = (2.0 * place.z - 1.0) * spread;
        vec2 axis = normalize(vec2(1.0 - abs(slant), slant));
        float along = dot(offset, axis) / (0.2 + 0.75 * shape.x * shape.x);
        float across = offset.y * axis.x - offset.x * axis.y;
        across += (shape.y - 0.5) * 0.2 * shape.x * along * along;
        float taper = saturate(1.0 - along * along) * (0.3 + 0.7 * shape.z);
        mask = max(mask, stroke(across * cellSize, width * taper) * step(place.w, share));
    }
    return mask;
}

// Where something has rubbed along u: bundles of fine lines, in patches about `size` long.
float scuffs(vec2 uv, float size, float share, int layer) {
    vec2 bent = uv + vec2(0.0, noise(uv, 1.5 * size, layer) * 0.1 * size / bakeTileSize);
    float lines = fbm(bent, size * vec2(0.3, 0.012), 3, 0.8, layer + 100);
    float zone = noise(bent, size * vec2(1.0, 0.3), layer + 200);
    return patches(zone + 0.25 * lines, share, 0.2) * ease(-0.35, 0.5, lines);
}

// The trails that rain leaves down a wall, about `width` wide and in uneven curtains.
float rainStreaks(vec2 uv, float width, int layer) {
    float trails = fbm(uv, width * vec2(1.0, 26.0), 3, 0.7, layer);
    float curtains = fbm(uv, width * vec2(7.0, 30.0), 2, 0.5, layer + 100);
    return ease(-0.15, 0.9, 0.65 * trails + 0.7 * curtains);
}

// Ragged stains about `size` across, with soft edges.
float blotches(vec2 uv, float size, int layer) {
    return ease(-0.1, 0.9, fbm(uv, size, 7, 0.8, layer));
}

// What dried puddles leave, where `field` is noise: a faint inside and a strong rim.
float tideMarks(float field, float share) {
    float depth = field - levelFor(share);
    return ramp(-0.02, 0.01, depth) * (0.35 + 0.65 * ease(0.16, 0.0, depth));
}

// Whorls of grease, in `share` of the places where a finger might have been.
float fingerprints(vec2 uv, float share, int layer) {
    const float kRidge = 0.0006;
    Block place = blocks(uv, vec2(0.036), 0.0, layer);
    vec2 offset = rotated(place.offset - 0.012 * (place.random.xy - 0.5), place.random.z);
    float away = length(offset * vec2(1.0, 0.68));
    float ridges = 0.5 + 0.5 * sin(kTurn * away / kRidge) * resolved(0.5 * kRidge);
    return step(place.random.w, share) * ease(0.0075, 0.004, away) * ridges;
}
