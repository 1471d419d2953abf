// Hot-dipped zinc: feathered crystals, drips from the bath, and white rust where rain lingers.
#pragma tile_size 0.8
#pragma relief 0.002
#include <layers.glsl>
#include <wear.glsl>

uniform float spangle = 0.015;  // [0.004, 0.1] Metres across a crystal
uniform float age = 0.45;       // [0, 1] From bright to dull grey with white rust

Surface surf(vec2 uv) {
    Voronoi crystal = voronoi(warp(uv, 0.6 * spangle, 0.12 * spangle, 2, 1), spangle, 2);
    // A crystal grows from its seed in six arms, and each sector catches the light differently.
    float sector = 6.0 * (atan(crystal.offset.y, crystal.offset.x) / kTurn + crystal.random.z);
    float facet = fract(mod(floor(sector), 6.0) * 0.37 + crystal.random.w) - 0.5;
    float feather = sin(46.0 * crystal.f1 - 9.0 * abs(fract(sector) - 0.5));
    feather *= resolved(0.1 * spangle);
    float lustre = crystal.random.x - 0.5 + 0.45 * facet + 0.07 * feather;

    float weather = fbm(uv, 0.27, 6, 0.68, 3);
    lustre *= 1.0 - age * ease(-0.6, 0.5, weather);
    vec3 zinc = vec3(0.56, 0.58, 0.6) * (1.0 + 0.6 * lustre - 0.5 * age + 0.12 * weather);
    Surface sheet = metal(zinc, 0.36 + 0.22 * age - 0.2 * lustre);
    float drips = ridged(uv, vec2(0.09, 0.4), 2, 4);
    sheet.height += 0.02 * lustre + 0.2 * square(square(drips));
    sheet.height += 0.15 * specks(uv, 0.03, 0.0014, 0.3, 5);

    cover(sheet, metal(vec3(0.66), 0.3), scratches(uv, 0.1, 0.0007, 0.5, 0.9, 6));
    float whiteRust = patches(weather + 0.5 * fbm(uv, 0.006, 3, 0.9, 7), 0.2 * age, 0.5);
    cover(sheet, dielectric(srgb(160, 162, 160), 0.85), 0.45 * whiteRust);
    soil(sheet, 0.9 * age * rainStreaks(uv, 0.018, 8));
    return sheet;
}
