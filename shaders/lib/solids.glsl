// Signed distances in metres, negative inside, and ways to combine them. Each shape is centred on
// the origin, and round ones stand along Y. To move one, subtract from the point.
#include <hash.glsl>

float sphere(vec3 p, float radius) { return length(p) - radius; }

// Close to a distance, but not one.
float ellipsoid(vec3 p, vec3 radii) {
    return (length(p / radii) - 1.0) * min(radii.x, min(radii.y, radii.z));
}

float box(vec3 p, vec3 size) {
    vec3 over = abs(p) - 0.5 * size;
    return length(max(over, 0.0)) + min(max(over.x, max(over.y, over.z)), 0.0);
}

float roundedBox(vec3 p, vec3 size, float radius) { return box(p, size - 2.0 * radius) - radius; }

// A flat shape, whose distance in X and Y is `flatAway`, given a depth along Z.
float extruded(float flatAway, float z, float depth) {
    vec2 over = vec2(flatAway, abs(z) - 0.5 * depth);
    return length(max(over, 0.0)) + min(max(over.x, over.y), 0.0);
}

float cylinder(vec3 p, float radius, float height) {
    return extruded(length(p.xz) - radius, p.y, height);
}

float cone(vec3 p, float bottomRadius, float topRadius, float height) {
    vec2 facing = normalize(vec2(height, bottomRadius - topRadius));
    float side = dot(vec2(length(p.xz) - 0.5 * (bottomRadius + topRadius), p.y), facing);
    return max(side, abs(p.y) - 0.5 * height);
}

float torus(vec3 p, float radius, float tubeRadius) {
    return length(vec2(length(p.xz) - radius, p.y)) - tubeRadius;
}

// A rod with round ends.
float capsule(vec3 p, vec3 from, vec3 to, float radius) {
    vec3 axis = to - from;
    float share = clamp(dot(p - from, axis) / dot(axis, axis), 0.0, 1.0);
    return length(p - from - share * axis) - radius;
}

// All that lies behind a plane.
float halfSpace(vec3 p, vec3 normal, float offset) { return dot(p, normalize(normal)) - offset; }

float joined(float a, float b) { return min(a, b); }
float overlap(float a, float b) { return max(a, b); }
float cut(float whole, float hole) { return max(whole, -hole); }

// The same three, with the seam rounded over about `blend` metres.
float joined(float a, float b, float blend) {
    float near = max(1.0 - abs(a - b) / blend, 0.0);
    return min(a, b) - 0.25 * blend * near * near;
}
float overlap(float a, float b, float blend) { return -joined(-a, -b, blend); }
float cut(float whole, float hole, float blend) { return -joined(-whole, hole, blend); }

// A wall inside a solid's surface.
float hollowed(float away, float thickness) { return max(away, -away - thickness); }

// These three change the point. A shape that is given the result is turned, in degrees
// anticlockwise about the axis;
vec3 turned(vec3 p, vec3 axis, float angle) {
    vec3 unit = normalize(axis);
    vec3 onAxis = unit * dot(p, unit);
    return onAxis + (p - onAxis) * cos(radians(angle)) - cross(unit, p) * sin(radians(angle));
}

// repeated, in a centred row of `count` for each axis;
vec3 repeated(vec3 p, vec3 spacing, ivec3 count) {
    vec3 middle = 0.5 * vec3(count - 1);
    vec3 number = clamp(floor(p / max(spacing, 1e-6) + middle + 0.5), vec3(0.0), 2.0 * middle);
    return p - (number - middle) * spacing;
}

// or repeated round Y, if it lies toward +Z.
vec3 around(vec3 p, int count) {
    float sector = 360.0 / float(count);
    float bearing = p.x == 0.0 && p.z == 0.0 ? 0.0 : degrees(atan(p.x, p.z));
    return turned(p, vec3(0.0, 1.0, 0.0), sector * floor(bearing / sector + 0.5));
}

// Four numbers in (0, 1) for a whole-numbered cell of space.
// Internal.
vec4 cellNumbers(vec3 cell, int layer) {
    uvec3 at = uvec3(ivec3(cell));
    return quarters(pcg(at.x + pcg(at.y + pcg(at.z + layerKey(layer)))));
}

// Smooth noise from about -1 to 1, with features `size` metres apart.
float noise3(vec3 p, float size, int layer) {
    vec3 place = p / size + quarters(layerKey(layer)).xyz;
    vec3 cell = floor(place);
    float sum = 0.0;
    for (int number = 0; number < 8; ++number) {
        vec3 corner = cell + vec3(ivec3(number, number >> 1, number >> 2) & 1);
        vec3 near = 1.0 - abs(place - corner);
        vec3 weight = near * near * (3.0 - 2.0 * near);
        vec4 random = 2.0 * cellNumbers(corner, layer) - 1.0;
        sum += weight.x * weight.y * weight.z * (0.6 * random.w + dot(random.xyz, place - corner));
    }
    return sum;
}

// Octaves of it, each half the size and `gain` times the strength of the last.
float fbm3(vec3 p, float size, int octaves, float gain, int layer) {
    float sum = 0.0;
    float strength = 1.0;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += strength * noise3(p, size, layer * 16 + octave);
        size *= 0.5;
        strength *= gain;
    }
    return sum;
}

// A stone that has been broken: about an ellipsoid's size, and cut by `faces` planes.
float fractured(vec3 p, vec3 radii, int faces, int layer) {
    float away = -1e9;
    for (int face = 0; face < faces; ++face) {
        // Along a spiral, so that no side is left open.
        vec4 random = cellNumbers(vec3(float(face), 0.0, 0.0), layer);
        float height = 1.0 - 2.0 * (float(face) + random.x) / float(faces);
        float bearing = 2.39996 * float(face) + random.y;
        vec2 outward = sqrt(1.0 - height * height) * vec2(cos(bearing), sin(bearing));
        vec3 normal = vec3(outward.x, height, outward.y) / radii;
        away = max(away, (dot(p, normal) - mix(0.68, 0.9, random.z)) / length(normal));
    }
    return away;
}
