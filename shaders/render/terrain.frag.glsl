// Terrain. Its normal, tint and weights come from maps and not from vertices, so a change in the
// level of detail changes no shading. Each pixel reads only its two heaviest coats, each from the
// one side that it faces most, and at an offset that changes from patch to patch, to hide tiling.
// Without LEAN it reads each again across the nearest such seam, and blends the two by height.
// WEIGHT_MAPS is their number, and ROADS is defined if a coat runs along one.
#include "shaders/render/noise.glsl"
#include "shaders/render/shared_reads.glsl"
#include "shaders/render/surface_buffer.glsl"

// terrain_data.hpp and coat.hpp in common/cache/terrain say what these hold.
layout(binding = kTerrainMapsUnit) uniform sampler2DArray terrainMaps;
layout(binding = kTerrainRoadsUnit) uniform sampler2D roadMap;
layout(binding = kCoatColoursUnit) uniform sampler2DArray coatColours;
layout(binding = kCoatReliefsUnit) uniform sampler2DArray coatReliefs;

// Repeats a metre; TerrainCoat::upright, or 0 if it runs along a road; and its mean green.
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
Side sideFor(vec4 shape, vec3 scores) {
    bool top = scores.y >= max(scores.x, scores.z);
    bool alongZ = !top && scores.x > scores.z;
    Side side = Side(vec2(alongZ ? position.z : position.x, top ? position.z : -position.y),
                     alongZ ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0),
                     top ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0), vec2(1.0, top ? 1.0 : 0.0));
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

vec2 uvOf(vec4 shape, Side side, float offset) {
    return side.place * shape.xy + vec2(0.5, 0.0) + floor(offset) * vec2(0.382, 0.57) * side.shifts;
}

vec3 bendOf(vec4 relief, Side side) {
    vec2 tilt = relief.ag * (255.0 / 127.0) - 128.0 / 127.0;
    return side.right * tilt.x - side.down * tilt.y;
}

// `colour` is what the coat has at `uv`.
Tap tapOf(int coat, vec4 shape, Side side, vec2 uv, vec4 colour) {
    vec4 relief = texelOf(coatReliefs, uv, coat, side, shape.xy);
    Tap tap = Tap(colour, bendOf(relief, side), relief.rb);
    // A road has no larger self, in which its ruts would be wide bands.
    float strength = (0.3 + 0.5 * ramp(0.01, 0.2, footprint)) * float(shape.z > 0.0);
    vec2 repeats = shape.xy * kBroadScale;
    vec2 broadUv = side.place * repeats;
    float green = texelOf(coatColours, broadUv, coat, side, repeats).g;
    tap.colour.rgb *= 1.0 + (green - shape.w) / max(shape.w, 0.2) * strength;
#ifndef LEAN
    tap.bend += bendOf(texelOf(coatReliefs, broadUv, coat, side, repeats), side) * square(strength);
#endif
    return tap;
}

// `lead` runs from -1, where there is only the first, to 1. Far off the heights have been filtered
// away, and the edge softens to what they would have averaged to.
float shareOf(vec4 first, vec4 second, float lead) {
    float sharpness = mix(3.4, 0.7, ramp(0.01, 0.12, footprint));
    float rise = (second.a - first.a) * kHeightSay * min(2.0 + 2.0 * lead, 1.0);
    return saturate(0.5 + (lead + rise) * sharpness);
}

#ifdef LEAN

// Only the colours blend. All else is the winner's.
Tap blended(ivec2 coats, vec4 first, vec4 second, vec3 facing, float lead, out float share) {
    Side firstSide = sideFor(first, facing * vec3(1.0, first.z, 1.0));
    Side secondSide = sideFor(second, facing * vec3(1.0, second.z, 1.0));
    vec2 firstUv = uvOf(first, firstSide, patchOf(first, firstSide));
    vec2 secondUv = uvOf(second, secondSide, patchOf(second, secondSide));
    vec4 firstColour = texelOf(coatColours, firstUv, coats.x, firstSide, first.xy);
    vec4 secondColour = texelOf(coatColours, secondUv, coats.y, secondSide, second.xy);
    share = shareOf(firstColour, secondColour, lead);
    bool swaps = share > 0.5;
    vec4 shape = swaps ? second : first;
    return tapOf(swaps ? coats.y : coats.x, shape, sideFor(shape, facing * vec3(1.0, shape.z, 1.0)),
                 swaps ? secondUv : firstUv, mix(firstColour, secondColour, share));
}

#else

Tap mixed(Tap first, Tap second, float share) {
    return Tap(mix(first.colour, second.colour, share), mix(first.bend, second.bend, share),
               mix(first.finish, second.finish, share));
}

Tap tapOf(int coat, vec4 shape, Side side, float offset) {
    vec2 uv = uvOf(shape, side, offset);
    return tapOf(coat, shape, side, uv, texelOf(coatColours, uv, coat, side, shape.xy));
}

Tap acrossSeam(int coat, vec4 shape, vec3 facing) {
    vec3 scores = facing * vec3(1.0, shape.z, 1.0);
    Side side = sideFor(shape, scores);
    float offset = patchOf(shape, side);
    Tap tap = tapOf(coat, shape, side, offset);

    vec3 others = mix(scores, vec3(-1.0), equal(scores, vec3(largest(scores))));
    float toTurn = (largest(scores) - largest(others)) * 9.0 + float(shape.z == 0.0);
    float toPatch = (0.5 - abs(fract(offset) - 0.5)) * 4.0;
    bool turns = toTurn < toPatch;
    side = sideFor(shape, turns ? others : scores);
    offset = turns ? patchOf(shape, side) : offset + sign(fract(offset) - 0.5);
    Tap beyond = tapOf(coat, shape, side, offset);
    return mixed(tap, beyond, shareOf(tap.colour, beyond.colour, -min(min(toTurn, toPatch), 1.0)));
}

Tap blended(ivec2 coats, vec4 first, vec4 second, vec3 facing, float lead, out float share) {
    Tap firstTap = acrossSeam(coats.x, first, facing);
    Tap secondTap = acrossSeam(coats.y, second, facing);
    share = shareOf(firstTap.colour, secondTap.colour, lead);
    return mixed(firstTap, secondTap, share);
}

#endif

#define MAPS (2 + WEIGHT_MAPS)  // the shape, the tint and the weights

void readMaps(out vec4 texels[MAPS]) {
#if defined(SOFTWARE) && defined(LEAN)
    // Two pixels side by side each read every other map, and learn the rest from each other. The
    // ground is seen at a slant, so it is from row to row that the maps change most.
    float right = cornerInSquare().x;
    vec2 between = mapUv + dFdx(mapUv) * (0.5 - right);
    for (int map = 0; map < MAPS; map += 2) {
        vec4 own = texture(terrainMaps, vec3(between, float(map) + right));
        texels[min(map + 1, MAPS - 1)] = own + dFdx(own) * (1.0 - right);
        texels[map] = own - dFdx(own) * right;
    }
#else
    for (int map = 0; map < MAPS; ++map) {
        texels[map] = texture(terrainMaps, vec3(mapUv, float(map)));
    }
#endif
}

// The three heaviest coats, each as its weight with its number in the lowest four bits.
ivec3 heaviestCoats(vec4 texels[MAPS]) {
    ivec3 best = ivec3(0);
    for (int map = 0; map < WEIGHT_MAPS; ++map) {
        ivec4 keys = ivec4(texels[2 + map] * 4096.0) << 4 | (ivec4(0, 1, 2, 3) + 4 * map);
        for (int lane = 0; lane < 4; ++lane) {
            best = max(best, ivec3(keys[lane], min(best.xy, keys[lane])));
        }
    }
    return best;
}

#ifdef ROADS

// Metres across the road and along it; and in `steps`, what they gain in a cell along X and Z.
vec2 roadPlace(out vec4 steps) {
    vec2 size = vec2(textureSize(roadMap, 0));
    vec2 point = mapUv * size - 0.5;
#ifdef SOFTWARE
    // Each pixel of a square reads one corner of a cell; see shared_reads.glsl.
    vec2 corner = cornerInSquare();
    vec2 middle = sumOverSquare(point) * 0.25;
    vec2 texel = clamp(floor(middle), vec2(0.0), size - 2.0) + corner;
    vec2 own = texelFetch(roadMap, ivec2(texel), 0).xy;
    vec2 alongX = dFdx(own);
    vec2 inRow = own + alongX * (point.x - texel.x);
    vec2 twist = dFdy(alongX);
    vec2 alongZ = dFdy(own) + twist * (point.x - texel.x);
    vec2 place = inRow + alongZ * (point.y - texel.y);
#else
    ivec2 cell = ivec2(clamp(point, vec2(0.0), size - 2.0));
    vec2 first = texelFetch(roadMap, cell, 0).xy;
    vec2 alongX = texelFetch(roadMap, cell + ivec2(1, 0), 0).xy - first;
    vec2 alongZ = texelFetch(roadMap, cell + ivec2(0, 1), 0).xy - first;
    vec2 place = textureLod(roadMap, mapUv, 0.0).xy;
#endif
    steps = vec4(alongX, alongZ) * roadSpan.xyxy;
    return (place - vec2(0.5, 0.0)) * roadSpan;
}

void findRoad() {
    vec4 steps;
    vec2 place = roadPlace(steps);
    vec2 cells = fwidth(mapUv) * vec2(textureSize(roadMap, 0));
    float cell = (fwidth(position.x) + fwidth(position.z)) / max(cells.x + cells.y, 1e-9);
    // Where two roads meet, a cell runs from one's coordinates to the other's. It shows the middle.
    bool joins = length(steps) > 3.0 * cell + roadSpan.y * (2.0 / 65535.0);
    place = joins ? vec2(fract(position.z - position.x) * 0.3, position.x + position.z) : place;
    vec3 right = unitOrZero(vec3(steps.x, 0.0, steps.z));
    roadSide = Side(place, right, vec3(right.z, 0.0, -right.x), vec2(0.0, 1.0));
}

#endif

void main() {
    vec4 texels[MAPS];
    readMaps(texels);
    vec2 tilt = texels[0].xy * (255.0 / 127.0) - 128.0 / 127.0;
    vec3 normal = normalize(vec3(tilt.x, 1.0 - abs(tilt.x) - abs(tilt.y), tilt.y));
    // So that a slope stands upright from the same angle, whichever way it falls.
    vec3 facing = abs(normal) + 1e-4;
    facing.xz *= length(facing.xz) / max(facing.x, facing.z);

    // Without anisotropic filtering, a sharper mip does part of its job.
    vec2 spans = vec2(length(dFdx(position)), length(dFdy(position)));
    footprint = max(0.8 * min(spans.x, spans.y), 0.33 * max(spans.x, spans.y));

    ivec3 best = heaviestCoats(texels);
    vec2 weights = vec2((best.xy >> 4) - (best.z >> 4));
    ivec2 coats = ivec2(best.x, weights.y > 0.0 ? best.y : best.x) & 15;
    vec4 first = coatShapes[coats.x];
    vec4 second = coatShapes[coats.y];
    float lead = (weights.y - weights.x) / (weights.x + weights.y + 1.0);
#ifdef ROADS
    findRoad();
    // A road ends where it has half the weight, however many layers share the rest.
    vec2 own = vec2(best.xy) * (2.0 / 65536.0) - 1.0;
    lead = first.z == 0.0 ? max(lead, -own.x) : second.z == 0.0 ? min(lead, own.y) : lead;
#endif
    float share;
    Tap tap = blended(coats, first, second, facing, lead, share);

    vec3 c = tap.colour.rgb;
    vec3 tint = 2.0 * texels[1].rgb * texels[1].rgb;
    Surface surface = plainSurface(c * (c * (c * 0.305306 + 0.682171) + 0.012523) * tint, normal);
    vec3 bend = tap.bend - normal * dot(tap.bend, normal);
    surface.normal = normalize(normal * sqrt(max(1.0 - dot(bend, bend), 0.05)) + bend);
    surface.roughness = tap.finish.x;
    surface.occlusion = tap.finish.y * mix(1.0, texels[0].z, hollowShade);
    vec3 traits = coatTraits[share > 0.5 ? coats.y : coats.x].xyz;
    surface.variation = traits.x;
    surface.wetness = traits.y;
    surface.porosity = traits.z;
    surface.breadth = kBroadest;
    packSurface(surface, outColour, outWords);
}
