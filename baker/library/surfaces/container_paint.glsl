// A shipping container's side: chalky sprayed paint, rollered repairs, and gouges that bleed rust.
#pragma tile_size 2.6
#pragma relief 0.014
#include <paint.glsl>

uniform float wear = 0.55;    // [0, 1] Gouges, chips and dents
uniform float rust = 0.6;     // [0, 1] From bright chips to lifting paint
uniform float fading = 0.5;   // [0, 1] Chalking by sun and salt
uniform float repairs = 0.4;  // [0, 1] Patches of newer paint
uniform float dirt = 0.5;     // [0, 1] Grime and rain streaks

const float kCoat = 0.025;                     // of the relief
const vec2 kRepairSpacing = vec2(0.87, 0.65);  // metres
const vec2 kRollerStroke = vec2(0.07, 0.5);
const vec2 kBleachedPatch = vec2(0.5, 1.3);
const vec2 kDent = vec2(0.4, 0.22);
const float kKnockSpacing = 0.29;
const float kGougeReach = 0.43;

// The depot rolls a rough rectangle of a shade that never quite matches.
void touchUp(inout Surface paint, vec2 uv) {
    Block place = blocks(uv, kRepairSpacing, 0.4, 20);
    float strokes = noise(uv, kRollerStroke, 21);
    vec2 offset = place.offset - (place.random.xy - 0.5) * vec2(0.3, 0.16);
    vec2 halfSize = vec2(0.06, 0.05) + place.random.yz * vec2(0.18, 0.13);
    float outline = toBox(offset, halfSize);
    float nap = grain(uv, vec2(0.006, 0.02), 22);
    float coat = ease(0.006, -0.006, outline + 0.018 * strokes + 0.008 * nap);
    coat *= step(place.random.w, 0.6 * repairs);
    cover(paint, tintable(0.66 + 0.2 * place.random.x + 0.05 * strokes, 0.42), 0.8 * coat);
    paint.height += 0.5 * kCoat * coat;
}

Surface surf(vec2 uv) {
    float bleach = fbm(uv, kBleachedPatch, 6, 0.66, 1);
    float peel = grain(uv, 0.007, 2);
    Surface paint = tintable(0.88 + 0.16 * bleach + 0.04 * peel, 0.44 + 0.08 * peel);
    chalk(paint, fading * 0.5 * ease(-0.4, 0.9, bleach));
    touchUp(paint, uv);
    float dents = noise(uv, kDent, 3);
    paint.height += 0.1 * dents - wear * 0.5 * square(min(dents + 0.15, 0.0)) + 0.002 * peel;

    // Other boxes and forklifts scrape along it.
    PaintFailure failure = failPaint(uv, wear + 0.5 * rust * (rust - 0.6), kKnockSpacing, 4);
    float gouge = scratches(uv, kGougeReach, 0.006 * (1.0 + failure.flake), wear, 0.22, 5);
    gouge *= ramp(-0.35, 0.1, failure.flake);
    float rub = scuffs(uv, 0.4, 0.12 * wear, 6);
    float hairlines = scratches(uv, 0.15, 0.0014, wear, 0.6, 7);
    chalk(paint, 0.2 * rub + 0.5 * hairlines);
    failure.depth = max(failure.depth, 0.5 * gouge - 0.12);
    failure.depth = max(failure.depth, 0.45 * rub + 0.5 * failure.flake - 0.5);
    vec3 primer = srgb(118, 110, 100);
    applyFailure(paint, failure, primer, rust, kCoat);

    float streaks = rainStreaks(uv, 0.035, 8);
    float grime = blotches(uv, 0.5, 9);
    rustStain(paint, rust * (streaks * (0.2 + 1.3 * grime) + 0.4 * rub));
    float freckles = specks(uv, 0.022, 0.003, 0.04 + wear * grime, 10);
    cover(paint, oxide(0.7), rust * freckles);
    soil(paint, dirt * (0.9 * streaks + 0.7 * grime));
    float salt = rainStreaks(uv, 0.016, 11);
    // Grime is lost on dark paint; dried salt is what shows there.
    dust(paint, 0.4 * dirt * salt * ramp(-0.3, 0.5, bleach));
    return paint;
}
