// Ceramic-coated armour plate with panel lines, flush fasteners and chips down to bright alloy.
#pragma tile_size 0.7
#pragma relief 0.003
#include <paint.glsl>

uniform float wear = 0.5;    // [0, 1] Chips and scratches
uniform float panels = 0.7;  // [0, 1] How strongly the joints and fasteners show
uniform float dirt = 0.45;   // [0, 1] Oil and soot

const vec2 kPanel = vec2(0.35);  // metres
const float kCornerCut = 0.02;
const float kFastenerInset = 0.019;
const float kFastenerRadius = 0.0036;

// Cuts most panels in two, at a random place along `axis`, and keeps the part that we are in.
void split(inout Block panel, inout vec2 halfSize, vec2 axis) {
    float extent = dot(halfSize, axis);
    float cut = mix(extent * 1.1 * (panel.random.y - 0.5), extent, panel.random.z > 0.75);
    float side = 2.0 * step(cut, dot(panel.offset, axis)) - 1.0;
    panel.offset -= axis * 0.5 * (cut + side * extent);
    halfSize -= axis * 0.5 * (extent + side * cut);
    panel.inset = -toBox(panel.offset, halfSize);
    panel.random = fract(panel.random.wxyz * (5.0 + 2.0 * side));
}

Surface surf(vec2 uv) {
    Block panel = blocks(uv, kPanel, 0.35, 1);
    vec2 halfSize = 0.5 * bakeTileSize / cellsOf(kPanel);
    split(panel, halfSize, vec2(0.0, 1.0));
    split(panel, halfSize, vec2(1.0, 0.0));
    vec2 fromCorner = halfSize - abs(panel.offset);
    float edge = min(panel.inset, 0.707 * abs(fromCorner.x + fromCorner.y - kCornerCut));
    float tooth = grain(uv, 0.0018, 2);
    Surface plate = tintable(0.84 + 0.25 * panels * (panel.random.x - 0.5), 0.42);
    plate.roughness += 0.12 * tooth;
    plate.height += 0.008 * tooth - 0.12 * panels * ease(0.004, 0.0, edge);

    PaintFailure failure = failPaint(uv, wear, 0.09, 3);
    float scratch = scratches(uv, 0.07, 0.0009, wear, 1.0, 4) * ramp(-0.4, 0.1, failure.flake);
    float edgeWear = panels * wear * 1.1 * ease(0.009, 0.0, edge) + 0.7 * failure.flake - 0.5;
    failure.depth = max(max(failure.depth, edgeWear), 0.4 * scratch - 0.12);
    applyFailure(plate, failure, srgb(52, 54, 56), 0.0, 0.06);

    float fastener = length(fromCorner - kFastenerInset);
    cover(plate, metal(vec3(0.3), 0.38), panels * inside(fastener - kFastenerRadius));
    float recess = max(stroke(fastener - kFastenerRadius, 0.0008), inside(fastener - 0.0014));
    carve(plate, panels * max(stroke(edge, 0.0014), recess), 0.25, 0.8);
    float seep = panels * ease(0.02, 0.0, min(edge, fastener));
    float grime = blotches(uv, 0.2, 5);
    soil(plate, dirt * (0.7 * grime + seep * (0.3 + grime) + 0.3 * rainStreaks(uv, 0.012, 6)));
    return plate;
}
