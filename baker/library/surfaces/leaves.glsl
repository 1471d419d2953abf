// Four leafy twigs for the cards of trees and shrubs, each from the lower left corner of its quarter.
// They are pale, for a plant to tint. Lengths are shares of a twig's.
#pragma tile_size 1
#pragma relief 0.02
#pragma coverage 1
#pragma cutoff 0.5
#include <layers.glsl>
#include <noise.glsl>

uniform int shoots = 6;          // [0, 16] Side shoots on each twig
uniform float leafLength = 0.12;  // [0.02, 0.3]
uniform float leafWidth = 0.065;  // [0.002, 0.2] Thin ones are needles, or bare twigs
uniform float leafGap = 0.05;     // [0.003, 0.3] From one leaf to the next, on the other side
uniform float leafSlant = 0.9;    // [0.3, 3] Its run along the shoot, over its reach to the side
uniform float stem = 0.008;       // [0.002, 0.03] The twig's thickness
uniform float wood = 0.45;        // [0, 1] The twig's brightness

struct Drawn {
    float cover;
    float depth;  // the highest wins
    vec3 colour;
    float height;
};

// A twig's length spans a quarter's diagonal.
float pixel() { return 1.41421356 / bakeSize.x; }
float covered(float away) { return saturate(0.5 - away / pixel()); }
// x is across the twig and y along it, so its quarter stands on a corner.
float roomAt(vec2 point) { return min(point.y, 1.0 - point.y) - abs(point.x); }

void paint(inout Drawn drawn, float away, float depth, vec3 colour, float height) {
    // The colour runs on past the edge, where filters reach.
    if (away < pixel() && (depth > drawn.depth || drawn.cover < 0.5)) {
        drawn = Drawn(drawn.cover, away < 0.0 ? depth : drawn.depth, colour, height);
    }
    drawn.cover = max(drawn.cover, covered(away));
}

void addLeaf(inout Drawn drawn, vec2 point, vec2 base, vec2 axis, float size, vec4 luck) {
    float span = leafLength * size;
    if (roomAt(base + axis * span) < 0.01 || roomAt(base + axis * 0.5 * span) < 0.6 * leafWidth) {
        return;
    }
    float along = dot(point - base, axis) / span;
    float across = dot(point - base, vec2(axis.y, -axis.x)) + (luck.y - 0.5) * 0.3 * span * along * along;
    // Widest below the middle, and some turned edge on.
    float outline = 2.6 * sqrt(saturate(along)) * saturate(1.0 - along);
    float reach = max(0.5 * leafWidth * size * (0.6 + 0.4 * luck.z), 0.55 * pixel());
    float away = max(abs(across) - reach * outline, (abs(along - 0.5) - 0.5) * span);
    float side = across / reach;
    float rib = ramp(0.2, 0.05, abs(side)) * ramp(0.015, 0.04, leafWidth);
    vec3 colour = mix(vec3(0.86, 0.98, 0.95), vec3(1.0, 0.98, 0.72), luck.z * luck.y) *
                  (0.36 + 0.56 * luck.w + 0.1 * along + 0.1 * rib) * (side > 0.0 ? 1.0 : 0.84);
    paint(drawn, away, luck.w + 0.1, colour,
          0.5 + (0.25 * abs(side) + (luck.x - 0.5) * 0.7 * side) * reach * 14.0 + (luck.y - 0.5) * along * span * 4.0);
}

// A bent stalk, with leaves on either side in turn and one at its end.
void addShoot(inout Drawn drawn, vec2 point, vec2 base, vec2 axis, float span, float bend,
              float thickness, float bare, uint key) {
    vec2 normal = vec2(axis.y, -axis.x);
    float along = dot(point - base, axis);
    float across = dot(point - base, normal) - bend * along * along;
    float away = max(abs(across) - max(0.5 * thickness * (1.0 - 0.6 * along / span), 0.5 * pixel()),
                     abs(along - 0.5 * span) - 0.5 * span);
    paint(drawn, away, 0.3, wood * mix(vec3(1.0, 0.62, 0.55), vec3(1.0), wood * wood), 0.5);

    float nearest = floor((span - along + abs(across) * leafSlant) / leafGap + 0.5);
    for (int offset = -2; offset <= 2; ++offset) {
        float index = max(nearest, 2.0) + float(offset);
        float at = span - index * leafGap;
        vec4 luck = quarters(pcg(key + uint(index)));
        float hand = mod(index, 2.0) * 2.0 - 1.0;
        // The last few close toward the tip.
        float open = min(index * max(leafGap / leafLength * 2.0, 0.15), 1.0) * hand;
        float scatter = min(3.0 * leafGap / leafLength, 1.0) * (luck.x - 0.5);
        vec2 heading = normalize(axis * (leafSlant + scatter) + normal * (open + 2.0 * bend * at));
        if (at > bare) {
            addLeaf(drawn, point, base + axis * at + normal * (bend * at * at), heading,
                    0.75 + 0.35 * fract(luck.w * 7.0), luck);
        }
    }
}

Surface surf(vec2 uv) {
    vec2 quarter = floor(uv * 2.0);
    vec2 place = uv * 2.0 - quarter;
    vec2 point = 0.5 * vec2(place.x + place.y - 1.0, place.x - place.y + 1.0);
    uint key = cellBits(quarter, vec2(2.0), layerKey(1));
    float bend = (quarters(key).x - 0.5) * 0.12;
    float span = 0.93 - leafLength;

    Drawn drawn = Drawn(0.0, 0.0, vec3(0.7), 0.5);
    addShoot(drawn, point, vec2(0.0, 0.02), vec2(0.0, 1.0), span, bend, stem, 0.3, key);
    for (int index = 0; index < shoots; ++index) {
        key = pcg(key + 77u);
        vec4 luck = quarters(key);
        float hand = index % 2 == 0 ? 1.0 : -1.0;
        float share = (float(index) + 0.7 * luck.x) / float(shoots);
        float at = 0.1 + share * (0.72 * span - 0.04);
        vec2 axis = normalize(vec2(hand * (0.8 + 0.5 * luck.y), 1.0));
        // As far as the quarter's upper edge lets it.
        float room = (0.96 - at) / (axis.y + abs(axis.x)) - 0.75 * leafLength;
        addShoot(drawn, point, vec2(bend * at * at, at + 0.02), axis, max(room * (0.6 + 0.4 * luck.z), 0.02),
                 -hand * 0.35 * luck.w, 0.65 * stem, 0.03, key);
    }

    Surface leaf = dielectric(drawn.colour * (1.0 + 0.12 * noise(uv, 0.012, 2)), 0.62);
    leaf.height = drawn.height;
    leaf.tint = drawn.cover * covered(0.012 - roomAt(point));
    return leaf;
}
