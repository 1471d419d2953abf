// Terrain. Its normal, tint and weights come from maps and not from vertices, so a change in the
// level of detail changes no shading. Each pixel reads only its two heaviest coats, each from the
// one side that it faces most, and at an offset that changes from patch to patch to hide the tiling.
// Without LEAN it reads each again across the nearest such seam, and blends the two by height.
// WEIGHT_MAPS is their number, and ROADS is defined if a coat runs along one.
#include "shaders/render/maps.glsl"
#include "shaders/render/noise.glsl"
#include "shaders/render/surface_buffer.glsl"

// terrain_data.hpp and coat.hpp in common/cache/terrain say what these hold.
layout(binding = kTerrainMapsUnit) uniform sampler2DArray terrainMaps;
layout(binding = kTerrainRoadsUnit) uniform sampler2D roadMap;
layout(binding = kCoatColoursUnit) uniform sampler2DArray coatColours;
layout(binding = kCoatReliefsUnit) uniform sampler2DArray coatReliefs;

// Repeats a metre; TerrainCoat::upright, or 0 if it runs along a road; and 1 / its mean green.
uniform vec4 coatShapes[WEIGHT_MAPS * 4];
uniform vec4 coatTraits[WEIGHT_MAPS * 4];  // variation, wetness, porosity

in vec3 position;
in vec2 mapUv;
in float hollowShade;
flat in vec2 roadSpan;

layout(location = 0) out vec4 outColour;
layout(location = 1) out uvec2 outWords;

const float kPatchesPerTile = 0.45;
const float kOffsets = 4.0;
// A coat's texture is laid over itself this much larger, so that it has features from afar.
const float kBroadScale = 0.137;
// How far the heights can outweigh the weights. Below 1, a coat without weight never shows.
const float kHeightSay = 0.85;

// A way of laying a texture on the ground.
struct Side {
    vec2 place;  // metres
    vec3 right;
    vec3 down;
    vec2 shifts;  // 1 along each axis on which the texture may be moved
};

struct Tap {
    vec4 colour;  // sRGB, and the height
    vec3 bend;
    vec2 finish;  // roughness and occlusion
};

Side roadSide;
float footprint;  // the metres that a pixel spans

// Strata must meet across a seam, so a cliff's texture moves only sideways.
Side sideOf(vec3 scores) {
    bool top = scores.y >= max(scores.x, scores.z);
    bool alongZ = !top && scores.x > scores.z;
    return Side(vec2(alongZ ? position.z : position.x, top ? position.z : -position.y),
                alongZ ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0),
                top ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0), vec2(1.0, top ? 1.0 : 0.0));
}

Side sideFor(vec4 shape, Side side) {
#ifdef ROADS
    bool runs = shape.z == 0.0;
    side.place = runs ? roadSide.place : side.place;
    side.right = runs ? roadSide.right : side.right;
    side.down = runs ? roadSide.down : side.down;
    side.shifts = runs ? roadSide.shifts : side.shifts;
#endif
    return side;
}

// Its coordinates jump at every seam, so the mip follows the position instead.
vec4 texelOf(sampler2DArray map, vec2 uv, int coat, Side side, vec2 repeats) {
#ifdef SOFTWARE
    float texels = footprint * max(repeats.x, repeats.y) * float(textureSize(map, 0).x);
    // A float's bits are close to its logarithm.
    float level = float(floatBitsToInt(texels)) * (1.0 / 8388608.0) - 126.96;
    return textureLod(map, vec3(uv, float(coat)), level);
#else
    mat2x3 axes = mat2x3(side.right * repeats.x, side.down * repeats.y);
    return textureGrad(map, vec3(uv, float(coat)), dFdx(position) * axes, dFdy(position) * axes);
#endif
}

float patchOf(vec4 shape, Side side) {
    return valueNoise(side.place * shape.xy * kPatchesPerTile) * kOffsets;
}

Tap tapOf(int coat, vec4 shape, Side side, float offset) {
    vec2 uv = side.place * shape.xy + vec2(0.5, 0.0) + floor(offset) * vec2(0.382, 0.57) * side.shifts;
    vec4 relief = texelOf(coatReliefs, uv, coat, side, shape.xy);
    vec2 tilt = relief.ag * (255.0 / 127.0) - 128.0 / 127.0;
    return Tap(texelOf(coatColours, uv, coat, side, shape.xy), side.right * tilt.x - side.down * tilt.y,
               relief.rb);
}

// Ruts would show as wide bands.
void broaden(inout Tap tap, int coat, vec4 shape, Side side) {
    vec2 repeats = shape.xy * kBroadScale;
    float strength = (0.3 + 0.5 * ramp(0.01, 0.2, footprint)) * float(shape.z > 0.0);
    float green = texelOf(coatColours, side.place * repeats, coat, side, repeats).g;
    tap.colour.rgb *= 1.0 + (green * shape.w - 1.0) * strength;
#ifndef LEAN
    vec2 tilt = texelOf(coatReliefs, side.place * repeats, coat, side, repeats).ag * 2.0 - 1.0;
    tap.bend += (side.right * tilt.x - side.down * tilt.y) * (strength * strength);
#endif
}

// `lead` runs from -1, where there is only the first, to 1. Far off the heights have been filtered
// away, and the edge softens to what they would have averaged to.
float shareOf(Tap first, Tap second, float lead) {
    float sharpness = mix(3.4, 0.7, ramp(0.01, 0.12, footprint));
    float rise = (second.colour.a - first.colour.a) * kHeightSay * min(2.0 + 2.0 * lead, 1.0);
    return saturate(0.5 + (lead + rise) * sharpness);
}

Tap mixed(Tap first, Tap second, float share) {
    return Tap(mix(first.colour, second.colour, share), mix(first.bend, second.bend, share),
               mix(first.finish, second.finish, share));
}

Tap coatAt(int coat, vec4 shape, vec3 facing) {
    vec3 scores = facing * vec3(1.0, shape.z, 1.0);
    Side side = sideFor(shape, sideOf(scores));
    float offset = patchOf(shape, side);
    Tap tap = tapOf(coat, shape, side, offset);
#ifndef LEAN
    broaden(tap, coat, shape, side);
    vec3 others = mix(scores, vec3(-1.0), equal(scores, vec3(largest(scores))));
    float toTurn = (largest(scores) - largest(others)) * 9.0 + float(shape.z == 0.0);
    float toPatch = (0.5 - abs(fract(offset) - 0.5)) * 4.0;
    bool turns = toTurn < toPatch;
    side = sideFor(shape, sideOf(turns ? others : scores));
    Tap beyond = tapOf(coat, shape, side, turns ? patchOf(shape, side) : offset + sign(fract(offset) - 0.5));
    broaden(beyond, coat, shape, side);
    tap = mixed(tap, beyond, shareOf(tap, beyond, -min(min(toTurn, toPatch), 1.0)));
#endif
    return tap;
}

// The three heaviest coats, each as its weight with its number in the lowest four bits.
ivec3 heaviestCoats() {
    ivec3 best = ivec3(0);
    for (int map = 0; map < WEIGHT_MAPS; ++map) {
        vec4 weights = texture(terrainMaps, vec3(mapUv, float(2 + map)));
        ivec4 keys = ivec4(weights * 4096.0) << 4 | (ivec4(0, 1, 2, 3) + 4 * map);
        for (int lane = 0; lane < 4; ++lane) {
            best = max(best, ivec3(keys[lane], min(best.xy, keys[lane])));
        }
    }
    return best;
}

void findRoad(vec3 normal, float longest) {
#ifdef ROADS
    vec2 place = (textureLod(roadMap, mapUv, 0.0).xy - vec2(0.5, 0.0)) * roadSpan;
    // Where two roads meet, a cell runs from one's coordinates to the other's. It shows the middle.
    bool joins = length(fwidth(place)) > 3.0 * longest + roadSpan.y * (2.0 / 65535.0);
    place = joins ? vec2(fract(position.z - position.x) * 0.3, position.x + position.z) : place;
    vec3 right = tangentFrame(position, place, normal)[0];
    roadSide = Side(place, right, cross(normal, right), vec2(0.0, 1.0));
#endif
}

void main() {
    vec3 shapeTexel = texture(terrainMaps, vec3(mapUv, 0.0)).rgb;
    vec2 tilt = shapeTexel.xy * (255.0 / 127.0) - 128.0 / 127.0;
    vec3 normal = normalize(vec3(tilt.x, 1.0 - abs(tilt.x) - abs(tilt.y), tilt.y));

    // Without anisotropic filtering, a sharper mip does part of its job.
    vec2 spans = sqrt(vec2(dot(dFdx(position), dFdx(position)), dot(dFdy(position), dFdy(position))));
    float longest = max(spans.x, spans.y);
    footprint = max(0.8 * min(spans.x, spans.y), 0.33 * longest);
    findRoad(normal, longest);

    ivec3 best = heaviestCoats();
    vec2 weights = vec2((best.xy >> 4) - (best.z >> 4));
    ivec2 coats = ivec2(best.x, weights.y > 0.0 ? best.y : best.x) & 15;
    // So that a slope stands upright from the same angle, whichever way it falls.
    vec3 facing = abs(normal) + 1e-4;
    facing.xz *= length(facing.xz) / max(facing.x, facing.z);
    vec4 firstShape = coatShapes[coats.x];
    vec4 secondShape = coatShapes[coats.y];
    Tap first = coatAt(coats.x, firstShape, facing);
    Tap second = coatAt(coats.y, secondShape, facing);
    float lead = (weights.y - weights.x) / (weights.x + weights.y + 1.0);
#ifdef ROADS
    // A road ends where it has half the weight, however many layers share the rest.
    vec2 own = vec2(best.xy) * (2.0 / 65536.0) - 1.0;
    lead = firstShape.z == 0.0 ? max(lead, -own.x) : secondShape.z == 0.0 ? min(lead, own.y) : lead;
#endif
    float share = shareOf(first, second, lead);
    Tap tap = mixed(first, second, share);
    int winner = share > 0.5 ? coats.y : coats.x;
#ifdef LEAN
    vec4 shape = share > 0.5 ? secondShape : firstShape;
    broaden(tap, winner, shape, sideOf(facing * vec3(1.0, shape.z, 1.0)));
#endif

    vec3 c = tap.colour.rgb;
    vec3 tint = texture(terrainMaps, vec3(mapUv, 1.0)).rgb;
    vec3 albedo = c * (c * (c * 0.305306 + 0.682171) + 0.012523) * (2.0 * tint * tint);
    Surface surface = plainSurface(albedo, normal);
    vec3 bend = tap.bend - normal * dot(tap.bend, normal);
    surface.normal = normalize(normal * sqrt(max(1.0 - dot(bend, bend), 0.05)) + bend);
    surface.roughness = tap.finish.x;
    surface.occlusion = tap.finish.y * mix(1.0, shapeTexel.z, hollowShade);
    vec3 traits = coatTraits[winner].xyz;
    surface.variation = traits.x;
    surface.wetness = traits.y;
    surface.porosity = traits.z;
    surface.breadth = kBroadest;
    packSurface(surface, outColour, outWords);
}
