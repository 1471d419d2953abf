// A grip of glass-filled nylon, stippled with a hot iron: craters with raised, hand-polished rims.
#pragma tile_size 0.12
#pragma relief 0.0009
#include <layers.glsl>
#include <wear.glsl>

uniform float stipple = 0.0018;  // [0.0005, 0.01] Metres between craters
uniform float wear = 0.4;        // [0, 1] Polish on the rims and dust in the craters

const float kFiller = 0.0003;  // metres
const float kHandledPatch = 0.04;

Surface surf(vec2 uv) {
    Voronoi crater = voronoi(warp(uv, stipple, 0.1 * stipple, 1, 1), stipple, 2);
    float radius = 0.42 + 0.2 * crater.random.x;
    float bowl = saturate(1.0 - square(crater.f1 / radius)) * ease(-0.15, 0.3, crater.border);
    float rim = ease(0.2, 0.0, min(abs(crater.f1 - radius - 0.06), crater.border));
    float filler = grain(uv, kFiller, 3);
    float handled = fbm(uv, kHandledPatch, 4, 0.6, 4);

    Surface grip = tintable(0.8 + 0.15 * filler + 0.12 * rim + 0.08 * handled, 0.66 + 0.1 * filler);
    grip.height = 0.62 + 0.14 * rim + 0.02 * filler;
    carve(grip, bowl, 0.3 + 0.2 * crater.random.y, 0.35);
    // The hand shines the rims that it touches, and dust stays in the craters that it does not.
    float polished = ease(-0.4, 0.5, handled);
    grip.roughness -= 0.5 * wear * rim * polished;
    float untouched = ease(0.3, -0.5, handled);
    dust(grip, 0.16 * wear * bowl * crater.random.z * untouched);
    float cuts = scratches(uv, 0.02, 0.0004, wear, 1.0, 5);
    chalk(grip, 0.25 * rim * cuts);
    return grip;
}
