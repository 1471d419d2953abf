// Scattered things: stones, crystals, pits and cracks.
#include <noise.glsl>

// Distances are in cells.
struct Voronoi {
    float f1;      // to the nearest point
    float f2;      // to the second nearest
    float border;  // to the line half way between those two
    vec2 offset;   // from the nearest point
    vec4 random;   // in (0, 1), the same all over the cell
};

Voronoi voronoi(vec2 uv, float size, int layer) {
    vec2 cells = vec2(cellsOf(size));
    uint key = layerKey(layer);
    vec2 point = uv * cells + quarters(key).xy;
    vec2 home = floor(point);
    vec3 first = vec3(4.0, 0.0, 16.0);  // an offset and its square
    vec3 second = first;
    uint winner = 0u;
    for (int index = 0; index < 9; ++index) {
        int row = (index * 11) >> 5;  // index / 3, without a division
        vec2 cell = home + vec2(index - 3 * row - 1, row - 1);
        uint bits = cellBits(cell, cells, key);
        vec2 offset = point - cell - (0.05 + 0.9 * quarters(bits).xy);
        vec3 found = vec3(offset, dot(offset, offset));
        bool nearest = found.z < first.z;
        second = mix(mix(second, found, bvec3(found.z < second.z)), first, bvec3(nearest));
        first = mix(first, found, bvec3(nearest));
        winner = mix(winner, bits, nearest);
    }
    float border = 0.5 * (second.z - first.z) / max(distance(first.xy, second.xy), 1e-4);
    return Voronoi(sqrt(first.z), sqrt(second.z), border, first.xy, quarters(pcg(winner)));
}

// A mask of round specks up to `radius` metres, most of them small, in `share` of the cells of a
// grid. Far cheaper than voronoi, and the grid does not show while they are sparse.
float specks(vec2 uv, float spacing, float radius, float share, int layer) {
    vec2 cells = vec2(cellsOf(spacing));
    uint key = layerKey(layer);
    vec2 point = uv * cells + quarters(key).xy;
    vec4 random = quarters(cellBits(floor(point), cells, key));
    float cellSize = bakeTileSize / cells.x;
    float own = radius * (0.3 + 0.7 * random.z * random.z);
    vec2 centre = (random.xy - 0.5) * max(cellSize - 2.0 * own - texelSize(), 0.0);
    float away = length((fract(point) - 0.5) * cellSize - centre);
    return stroke(away, 2.0 * own) * resolved(4.0 * own) * saturate((share - random.w) * 20.0);
}

// The metres to the nearest crack of a wandering network whose pieces are about `size` across.
float toCracks(vec2 uv, float size, int layer) {
    vec2 push = vec2(fbm(uv, 0.5 * size, 6, 0.56, layer), fbm(uv, 0.5 * size, 6, 0.56, ~layer));
    return voronoi(uv + push * (0.14 * size / bakeTileSize), size, layer).border * size;
}

struct Block {
    vec2 offset;  // metres from its centre
    float inset;  // metres from its nearest edge
    vec4 random;  // in (0, 1), the same all over it
};

// Bricks, plates or sheets. Every other row moves along by `stagger` of a block; for that to tile,
// the tile must hold an even number of rows.
Block blocks(vec2 uv, vec2 size, float stagger, int layer) {
    vec2 cells = cellsOf(size);
    // A lap along the tile's very edge could not be told from a seam.
    vec2 point = (uv + vec2(0.0, 0.125)) * cells;
    point.x += stagger * mod(floor(point.y), 2.0);
    vec2 whole = bakeTileSize / cells;
    vec2 offset = (fract(point) - 0.5) * whole;
    return Block(offset, -toBox(offset, 0.5 * whole), hash4(floor(point), cells, layer));
}
