// Softwood with its grain along u.
#include <noise.glsl>

struct Timber {
    float late;   // 1 in the hard dark wood that ends each year's ring
    float knot;   // 1 inside a knot
    float fibre;  // noise, drawn out along the grain
    vec2 flow;    // uv, bent as the grain is
};

// A cut through the rings of a log, which lie `ring` metres apart. The greater `figure` is, the
// more they open into arches. `knots` is the share of the possible places that have one.
Timber cutTimber(vec2 uv, float ring, float figure, float knots, int layer) {
    vec2 cells = cellsOf(vec2(0.4, 0.11));
    vec2 point = uv * cells;
    point.x += hash(vec2(0.0, floor(point.y)), cells, layer);
    vec4 random = hash4(floor(point), cells, layer + 100);
    vec2 within = fract(point) - 0.5;
    vec2 offset = (within - 0.3 * (random.xy - 0.5)) * bakeTileSize / cells;
    float radius = 0.005 + 0.009 * random.z;
    float present = step(random.w, knots);
    float away = length(offset * vec2(0.75, 1.0)) / radius;

    // The grain parts round a knot, and closes again before the edge of its cell.
    vec2 room = 1.0 - 4.0 * within * within;
    float wake = length(offset * vec2(0.3, 1.0)) / radius;
    float parting = present * room.x * room.y / (1.0 + 0.45 * wake * wake);
    vec2 flow = uv - vec2(0.0, 1.3 * offset.y * parting / bakeTileSize);

    float fibre = fbm(flow, vec2(0.07, 0.0028), 3, 0.7, layer + 200);
    float years = flow.y * cellsOf(ring) + figure * fbm(flow, vec2(0.9, 0.1), 3, 0.3, layer + 300);
    float season = fract(years + 0.12 * fibre);
    float late = ease(0.3, 0.85, season) * ease(1.0, 0.86, season);
    float knot = present * ease(1.15, 0.85, away + 0.15 * fibre);
    late = mix(mix(0.35, late, resolved(0.6 * ring)), 0.6 + 0.4 * sin(11.0 * away), knot);
    return Timber(late, knot, fibre, flow);
}
