// Enamel brushed over steel and over its older coats, chipped by knocks and bleeding rust.
#pragma tile_size 1.2
#pragma relief 0.004
#include <paint.glsl>

uniform float wear = 0.5;                      // [0, 1] How much is chipped and scratched
uniform float rust = 0.5;                      // [0, 1] From bright chips to lifting paint
uniform float dirt = 0.4;                      // [0, 1] Grime and rain streaks
uniform vec3 primer = vec3(0.2, 0.075, 0.05);  // [colour] What shows under the paint

const float kKnockSpacing = 0.2;  // metres
const float kCoat = 0.07;         // of the relief

Surface enamel(vec2 uv) {
    float fading = fbm(uv, 0.5, 5, 0.6, 1);
    float brush = fbm(uv, vec2(0.008, 0.15), 2, 0.6, 2);
    float peel = grain(uv, 0.004, 3);
    Surface paint = tintable(0.84 + 0.09 * fading + 0.02 * brush, 0.42 + 0.12 * fading);
    paint.roughness += 0.05 * peel;
    // The craters of earlier chips, which this coat went straight over.
    float buried = patches(fbm(uv, 0.09, 5, 0.62, 4), 0.3 * wear, 0.04);
    paint.height += 0.15 * noise(uv, 0.2, 5) + 0.012 * brush + 0.01 * peel - 0.8 * kCoat * buried;
    chalk(paint, 0.3 * wear * ease(-0.2, 0.9, fading));
    return paint;
}

Surface surf(vec2 uv) {
    Surface paint = enamel(uv);
    chalk(paint, 0.22 * scuffs(uv, 0.2, 0.15 * wear, 6));

    PaintFailure failure = failPaint(uv, wear + 0.5 * rust * (rust - 0.5), kKnockSpacing, 7);
    float scratch = scratches(uv, 0.13, 0.0012, wear, 0.8, 8) * ramp(-0.4, 0.2, failure.flake);
    cover(paint, dielectric(vec3(0.25, 0.22, 0.2), 0.6), 0.7 * scratch);
    paint.height -= 0.5 * kCoat * scratch;
    applyFailure(paint, failure, primer, rust, kCoat);

    cover(paint, oxide(0.6), rust * specks(uv, 0.012, 0.0014, 0.5 * failure.halo + 0.06 * wear, 9));
    float streaks = rainStreaks(uv, 0.025, 10);
    float damp = blotches(uv, 0.3, 11);
    rustStain(paint, rust * rust * (0.7 * streaks + 0.5 * damp));
    soil(paint, dirt * 0.8 * (streaks + damp));
    return paint;
}
