// How paint on steel fails. A knock chips it to the primer and then the metal; the metal rusts; the
// rust creeps out under the paint as a halo, and rain carries it down the wall.
#include <layers.glsl>
#include <wear.glsl>

struct PaintFailure {
    float depth;  // paint is lost above 0, and primer above kPrimerDepth
    float halo;   // in [0, 1], around what is bare
    float run;    // in [0, 1], below it
    float flake;  // the noise that frays the edges
};

const float kPrimerDepth = 0.16;
const float kRunCells = 2.0;

// `damage` in [0, 1] may vary over the tile. Knocks are about `spacing` metres apart.
PaintFailure failPaint(vec2 uv, float damage, float spacing, int layer) {
    float flake = fbm(uv, 0.09 * spacing, 5, 0.76, layer);
    float zone = fbm(uv, 1.6 * spacing, 4, 0.65, layer + 100);
    float trails = fbm(uv, spacing * vec2(0.035, 1.2), 2, 0.7, layer + 200);
    float meander = 0.006 * noise(uv, spacing * vec2(0.3, 0.35), layer + 300);

    vec2 cells = vec2(cellsOf(spacing));
    uint key = layerKey(layer);
    vec2 point = uv * cells + quarters(key).xy;
    vec2 home = floor(point);
    float nearness = -9.0;
    float run = 0.0;
    for (int index = 0; index < 12; ++index) {
        vec2 cell = home + vec2((index >> 2) - 1, (index & 3) - 2);
        uint bits = cellBits(cell, cells, key);
        vec4 place = quarters(bits);
        vec4 shape = quarters(pcg(bits));
        float struck = saturate((1.3 * damage - place.z) * 8.0);
        float might = place.w * place.w * place.w;
        vec2 radii = (0.016 + 0.075 * might) * vec2(0.8 + 2.0 * shape.x * shape.x, 0.8);
        vec2 offset = point - cell - place.xy;
        offset.y += (shape.y - 0.5) * 0.7 * clamp(offset.x, -radii.x, radii.x);
        nearness = max(nearness, mix(-9.0, 1.0 - length(offset / radii), struck));

        float fallen = offset.y / (kRunCells * (0.12 + 0.45 * shape.z + 0.42 * place.w));
        float left = saturate(1.0 - fallen * (1.0 - 0.8 * min(trails, 0.0)));
        float aside = (offset.x + meander) / (radii.x * (0.45 + 0.7 * left));
        run += struck * saturate(1.0 - aside * aside) * left * left * ramp(0.0, radii.y, offset.y);
    }

    float knock = 0.5 * nearness + 0.75 * flake;
    float weathered = 0.8 * zone + 0.55 * flake + 0.3 * ramp(-4.0, 0.0, nearness) -
                      levelFor(0.3 * damage * damage * damage);
    float halo = max(square(ramp(-1.1, 0.1, knock)), square(ramp(-0.42, 0.1, weathered)));
    return PaintFailure(max(knock, 1.6 * weathered), halo, saturate(run * (0.9 + trails)), flake);
}

// Oxide, from fresh orange at an `age` of 0 to dark scale at 1.
Surface oxide(float age) {
    vec3 fresh = mix(srgb(146, 88, 44), srgb(100, 57, 35), ramp(0.0, 0.5, age));
    return dielectric(mix(fresh, srgb(56, 38, 32), ramp(0.45, 1.0, age)), 0.9 - 0.15 * age);
}

// A film of rust that water has carried here. It filters the colour under it before it hides it.
void rustStain(inout Surface surface, float share) {
    float bounded = saturate(share);
    surface.albedo *= mix(vec3(1.0), vec3(0.8, 0.55, 0.3), bounded);
    surface.tint *= 1.0 - 0.6 * bounded;
    cover(surface, dielectric(srgb(120, 74, 34), 0.8), 0.75 * bounded);
}

// Wears a painted surface. With no `rust` the chips stay bright. `thickness` is in units of height.
void applyFailure(inout Surface paint, PaintFailure failure, vec3 primer, float rust,
                  float thickness) {
    float chipped = ramp(-0.035, 0.035, failure.depth);
    float bare = ramp(-0.04, 0.04, failure.depth - kPrimerDepth);
    float bleeding = 1.25 * sqrt(rust);
    cover(paint, dielectric(primer, 0.75), chipped);
    rustStain(paint, 0.9 * bleeding * max(failure.run, failure.halo));

    Surface steel = metal(vec3(0.42, 0.42, 0.43), 0.42);
    float age = 0.7 + 0.5 * failure.depth - 0.5 * failure.flake;
    cover(steel, oxide(age), 3.0 * rust + failure.flake * bleeding);
    cover(paint, steel, bare);

    float blister = bleeding * failure.halo * (0.5 + failure.flake);
    paint.height += thickness * (blister - 0.6 * chipped - 0.4 * bare);
    paint.occlusion *= 1.0 - 0.2 * chipped;
}
