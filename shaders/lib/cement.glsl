// What all concrete is made of.
#include <layers.glsl>
#include <wear.glsl>

// Cement and sand, clouded by how it cured, with the pinholes of trapped air. `mottle` is noise.
Surface cement(vec2 uv, float mottle, int layer) {
    float sand = fbm(uv, 0.009, 3, 0.9, layer);
    float clouds = fbm(uv, 0.11, 4, 0.8, layer + 100);
    vec3 colour = mix(srgb(122, 121, 117), srgb(164, 160, 151), saturate(0.5 + 0.55 * mottle));
    Surface paste = dielectric(colour * (1.0 + 0.2 * sand + 0.2 * clouds), 0.84 + 0.1 * clouds);
    paste.height += 0.035 * sand + 0.04 * clouds;
    carve(paste, specks(uv, 0.017, 0.0028, 0.22 + 0.6 * clouds, layer + 200), 0.16, 0.5);
    return paste;
}

// Wears `share` of the cement's skin away, down to stones about `size` across.
void exposeAggregate(inout Surface concrete, vec2 uv, float size, float share, int layer) {
    Voronoi stone = voronoi(uv, size, layer);
    float outline = max(0.07 + 0.16 * stone.random.y - stone.border, stone.f1 - 0.5);
    float shown = inside(outline * size) * ramp(0.0, 0.25, share - stone.random.x);
    vec3 rock = mix(srgb(86, 86, 88), srgb(184, 174, 156), stone.random.z);
    shade(concrete, 1.0 - 0.2 * share);
    cover(concrete, dielectric(rock, 0.65), 0.85 * shown);
    concrete.height += 0.09 * shown - 0.12 * share;
}
