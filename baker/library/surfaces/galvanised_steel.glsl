// Hot-dipped zinc: feathered crystals, drips from the bath, and white rust where rain lingers.
#pragma tile_size 0.8
#pragma relief 0.002
#include <layers.glsl>
#include <wear.glsl>

uniform float spangle = 0.015;  // [0.004, 0.1] Metres across a crystal
uniform float age = 0.45;       // [0, 1] From bright to dull grey with white rust

const vec3 kZinc = vec3(0.56, 0.58, 0.6);
const vec3 kFreshCut = vec3(0.66);
const float kArms = 6.0;
const float kWeatheredPatch = 0.27;  // metres
const vec2 kDrip = vec2(0.09, 0.4);

Surface surf(vec2 uv) {
    Voronoi crystal = voronoi(warp(uv, 0.6 * spangle, 0.12 * spangle, 2, 1), spangle, 2);
    // A crystal grows from its seed in six arms, and each sector catches the light differently.
    float sector = kArms * (atan(crystal.offset.y, crystal.offset.x) / kTurn + crystal.random.z);
    float facet = fract(mod(floor(sector), kArms) * 0.37 + crystal.random.w) - 0.5;
    float feather = sin(46.0 * crystal.f1 - 9.0 * abs(fract(sector) - 0.5));
    feather *= resolved(0.1 * spangle);
    float lustre = crystal.random.x - 0.5 + 0.45 * facet + 0.07 * feather;

    // Weather dulls the crystals until they all look alike.
    float weather = fbm(uv, kWeatheredPatch, 6, 0.68, 3);
    lustre *= 1.0 - age * ease(-0.6, 0.5, weather);
    vec3 zinc = kZinc * (1.0 + 0.6 * lustre - 0.5 * age + 0.12 * weather);
    Surface sheet = metal(zinc, 0.36 + 0.22 * age - 0.2 * lustre);
    float drips = ridged(uv, kDrip, 2, 4);
    sheet.height += 0.02 * lustre + 0.2 * square(square(drips));
    float dross = specks(uv, 0.03, 0.0014, 0.3, 5);
    sheet.height += 0.15 * dross;

    float cuts = scratches(uv, 0.1, 0.0007, 0.5, 0.9, 6);
    cover(sheet, metal(kFreshCut, 0.3), cuts);
    float powder = fbm(uv, 0.006, 3, 0.9, 7);
    float whiteRust = patches(weather + 0.5 * powder, 0.2 * age, 0.5);
    vec3 zincOxide = srgb(160, 162, 160);
    cover(sheet, dielectric(zincOxide, 0.85), 0.45 * whiteRust);
    soil(sheet, 0.9 * age * rainStreaks(uv, 0.018, 8));
    return sheet;
}
