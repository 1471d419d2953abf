// A wired pane that no one cleans: dust, cut by rain, with dried splashes. Alpha is coverage.
#pragma tile_size 1
#pragma relief 0.001
#pragma coverage 1
#include <layers.glsl>
#include <wear.glsl>

uniform float dirt = 0.6;   // [0, 1] How thick the dust lies
uniform bool wired = true;  // Safety mesh inside the glass

const float kMesh = 0.025;  // metres

Surface surf(vec2 uv) {
    Surface pane = dielectric(srgb(40, 52, 50), 0.08);
    pane.height += 0.12 * noise(uv, 0.03, 1);
    vec2 toWire = abs(toGrid(uv, vec2(kMesh)));
    float wire = float(wired) * stroke(min(toWire.x, toWire.y), 0.0008);
    pane.albedo *= 1.0 - 0.7 * wire;

    // Drops wander down and wash their own tracks clean.
    vec2 wandering = uv + vec2(0.004 * fbm(uv, vec2(0.04, 0.05), 3, 0.5, 2), 0.0);
    float washed = patches(fbm(wandering, vec2(0.011, 0.5), 2, 0.5, 3), 0.16, 0.12);
    float settled = 0.45 + 0.45 * fbm(uv, vec2(0.3, 0.5), 7, 0.7, 4);
    settled += 0.5 * rainStreaks(uv, 0.03, 5);
    float splashes = tideMarks(noise(uv, 0.009, 6), 0.04);
    float film = saturate(dirt * (settled * (1.0 - 0.75 * washed) + 0.5 * splashes));
    cover(pane, dielectric(srgb(126, 120, 104), 0.75), film);
    pane.tint = max(mix(0.25, 0.9, film), wire);
    return pane;
}
