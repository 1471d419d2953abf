// Tread plate: raised lugs at right angles, polished by boots, with dirt and rust round their feet.
#pragma tile_size 0.9
#pragma relief 0.004
#include <paint.glsl>

uniform float pitch = 0.045;  // [0.015, 0.2] Metres between lugs of one direction
uniform float rust = 0.35;    // [0, 1] Between the lugs
uniform float dirt = 0.5;     // [0, 1] Trodden in

Surface surf(vec2 uv) {
    // On the diagonal grid, lugs alternate like a checker board. Units are cells.
    vec2 point = diagonal(uv) * cellsOf(pitch);
    vec2 offset = fract(point) - 0.5;
    offset = mix(offset, offset.yx, mod(floor(point.x) + floor(point.y), 2.0));
    float outline = abs(offset.y) - 0.15 * (1.0 - square(offset.x / 0.47));
    float lug = ease(0.025, -0.06, outline);
    float foot = ease(0.16, 0.0, outline) * (1.0 - lug);

    float traffic = fbm(uv, 0.3, 6, 0.68, 1);
    float tooth = fbm(uv, 0.006, 3, 0.8, 2);
    Surface plate = metal(vec3(0.27, 0.275, 0.285) * (1.0 + 0.3 * traffic + 0.25 * tooth), 0.5);
    plate.height = 0.25 + 0.5 * lug + 0.015 * tooth;
    plate.occlusion = 1.0 - 0.3 * foot;
    float cuts = scratches(uv, 0.09, 0.0009, 0.8, 1.0, 3);
    cover(plate, metal(vec3(0.55), 0.3), lug * lug * ease(-0.8, 0.4, traffic) + 0.6 * cuts);

    float sheltered = (1.0 - lug) * (0.5 + 0.7 * foot);
    float damp = blotches(uv, 0.22, 4);
    cover(plate, oxide(0.55 + tooth), 3.0 * rust * sheltered * damp * (1.0 + tooth));
    soil(plate, dirt * sheltered * (0.7 - traffic + 0.5 * tooth));
    return plate;
}
