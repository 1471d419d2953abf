// A rolled resin floor with colour flakes, scuffed by wheels and worn through to the concrete.
#pragma tile_size 4
#pragma relief 0.005
#include <cement.glsl>

uniform float wear = 0.45;   // [0, 1] Scratches and bare patches
uniform float tracks = 0.5;  // [0, 1] Tyre marks
uniform float flakes = 0.5;  // [0, 1] Chips of colour in the resin

const float kGauge = 0.9;  // metres between a forklift's wheels
const float kTyreWidth = 0.15;
const float kTrafficPatch = 0.7;
const vec2 kRollerStroke = vec2(0.2, 1.5);

const vec3 kPaleFlake = vec3(0.5);
const vec3 kDarkFlake = vec3(0.03);
const vec3 kTyreBlack = vec3(0.025);

// A pair of ribbed tracks that swerves along v, and is darkest where the wheels turn.
float tyreMarks(vec2 uv, int layer) {
    vec4 random = hash4(vec2(0.0), vec2(1.0), layer);
    float swerve = sin(kTurn * (uv.y + random.x));
    float fromMiddle = toLines(uv.x + random.y + (0.03 + 0.07 * random.z) * swerve, bakeTileSize);
    float across = abs(fromMiddle) - 0.5 * kGauge;
    float ribs = 0.7 + 0.3 * sin(170.0 * across + 3.0 * sin(61.0 * across));
    return ease(0.55, 0.4, abs(across) / kTyreWidth) * ribs * ease(-0.7, 1.0, swerve);
}

Surface surf(vec2 uv) {
    float traffic = fbm(uv, kTrafficPatch, 7, 0.8, 1);
    float roller = noise(uv, kRollerStroke, 2);
    float peel = grain(uv, 0.012, 3);
    float dulled = ease(-0.5, 0.6, traffic);
    Surface resin = tintable(0.8 + 0.05 * roller, 0.24 + 0.2 * wear * dulled);
    resin.height += 0.12 + 0.01 * peel + 0.15 * noise(uv, 0.4, 4);
    float paleFlakes = specks(uv, 0.021, 0.003, 0.6 * flakes, 5);
    cover(resin, dielectric(kPaleFlake, 0.3), 0.4 * paleFlakes);
    float darkFlakes = specks(uv, 0.019, 0.004, 0.6 * flakes, 6);
    cover(resin, dielectric(kDarkFlake, 0.3), 0.7 * darkFlakes);

    // Pallets are dragged over it, and where traffic is heaviest the resin wears through.
    float dragged = scratches(uv, 0.5, 0.004, wear, 0.7, 7);
    dragged += scratches(uv, 0.12, 0.002, wear, 1.0, 8);
    chalk(resin, dragged + 0.25 * wear * ease(0.0, 0.7, traffic));
    float bare = patches(traffic + 0.15 * dragged, 0.04 * wear, 0.02);
    Surface slab = cement(uv, -0.6, 9);
    cover(resin, slab, bare);
    resin.height = mix(resin.height, slab.height, bare);

    float grime = blotches(uv, 0.4, 10);
    float rubber = tyreMarks(uv, 11) + 0.6 * tyreMarks(uv, 12) + 0.7 * tyreMarks(uv.yx, 13);
    rubber *= 0.7 + grime + 0.8 * traffic + 0.5 * peel;
    cover(resin, dielectric(kTyreBlack, 0.55), 1.1 * tracks * rubber);
    soil(resin, 0.22 * grime);
    return resin;
}
