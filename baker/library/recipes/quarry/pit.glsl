// The land: a hillside in dry country, into which two pits have been cut, bench by bench.
// plan.lua chooses the outlines. It works with the old pit to the east, and `side` mirrors that.
#include <land.glsl>
#include <solids.glsl>

uniform float side = 1.0;                        // [-1, 1] 1, or -1 for the mirror image
uniform vec4 pit = vec4(-46, -26, 10, 22);       // [-200, 200] Its floor: least X and Z, then most
uniform vec4 oldPit = vec4(34, -22, 64, 12);     // [-200, 200] The same
uniform vec4 corners = vec4(10, 8, 7, 9);        // [0, 20] Metres left standing in the north ones
uniform float adit = -6.0;                       // [-50, 50] The Z of the tunnel between them
uniform vec3 heap = vec3(-1, 11, 5.5);           // [-200, 200] The stockpile's X, Z and height
uniform vec4 sump = vec4(-20, 13, 8, 5);         // [-200, 200] A basin's X, Z and two radii
uniform vec4 lagoon = vec4(52, -9, 10, 9);       // [-200, 200] Another
uniform vec4 pan = vec4(50, 6, 9, 4);            // [-200, 200] Another

const float kBench = 6.0;  // metres high
const float kFace = 2.0;   // from a face's foot to its crest, on the plan
const float kPitch = 7.5;  // from one face to the next
const float kRepose = 0.68;  // the slope of loose rock
const float kRim = 12.0;     // the height of the plain to the south
const float kBasinDepth = 0.9;

// Metres outside a floor whose north-west and north-east corners are cut off.
float toFloor(vec2 p, vec4 floorBox, vec2 cuts) {
    vec2 before = floorBox.xy - p;
    vec2 past = p - floorBox.zw;
    float away = overlap(max(before.x, past.x), max(before.y, past.y), 9.0);
    away = overlap(away, 0.7071 * (before.x + before.y + cuts.x), 3.0);
    return overlap(away, 0.7071 * (past.x + before.y + cuts.y), 3.0);
}

float toPits(vec2 p) { return min(toFloor(p, pit, corners.xy), toFloor(p, oldPit, corners.zw)); }

// Rock breaks along its joints, so the noise is stepped.
float jointed(vec2 p, float size, int layer) {
    float joints = 2.5 * noise2(p, size, layer);
    return 0.4 * (floor(joints) + smoothstep(0.38, 0.62, fract(joints)) - 0.5);
}

// A face of three beds, each broken back by its own amount, with fallen rock at its foot.
float benches(vec2 p, float away) {
    float bench = max(floor((away + 3.8) / kPitch), 0.0);
    int layer = 10 * int(bench) + 100;
    float wild = smoothstep(3.5, 5.5, abs(p.y - adit) + max(abs(p.x - 22.0) - 16.0, 0.0));
    float fromFoot = away - bench * kPitch;
    float bays = 1.1 * noise2(p, 15.0, layer) + 1.1 * jointed(p, 4.5, layer + 1);
    float face = 0.0;
    for (int bed = 0; bed < 3; ++bed) {
        float broken = bays + 0.95 * jointed(p, 2.6, layer + 2 + bed);
        float across = fromFoot + wild * clamp(broken, -1.5, 1.7) - kFace * float(bed) / 3.0;
        face += smoothstep(-0.15, 0.75, across) / 3.0;
    }
    float fallen = wild * smoothstep(-0.3, 0.6, noise2(p, 7.0, layer + 5));
    float talus = kRepose * clamp(fromFoot + 5.2 * fallen - 1.6, 0.0, 4.0);
    return bench * kBench + max(kBench * face, talus);
}

float country(vec2 p) {
    float hill = smoothstep(24.0, -105.0, p.y + 14.0 * noise2(p, 90.0, 1) + 0.0016 * p.x * p.x);
    float far = smoothstep(130.0, 520.0, length(p));
    float mesas = smoothstep(-0.25, 0.55, fbm2(p, 300.0, 4, 0.5, 2));
    float relief = 40.0 * hill + 125.0 * far * mesas;
    float rough = fbm2(p, 36.0, 4, 0.5, 3) * (0.5 + 0.09 * min(relief, 40.0));
    return kRim + mix(relief, terraced(relief + rough, 21.0, 0.4), 0.6 * far) + rough;
}

float basin(vec2 p, vec4 oval) {
    float outward = length((p - oval.xy) / oval.zw) + 0.34 * fbm2(p, 7.0, 3, 0.5, 4);
    return kBasinDepth * smoothstep(1.2, 0.5, outward);
}

float stockpile(vec2 p) {
    vec2 from = p - heap.xy;
    float runnels = noise2(3.0 * from / max(length(from), 0.1), 0.8, 5);
    return heap.z - kRepose * (sqrt(dot(from, from) + 0.3) * (1.0 + 0.035 * runnels));
}

float height(vec2 at) {
    vec2 p = vec2(at.x * side, at.y);
    float dug = benches(p, toPits(p)) + 0.07 * fbm2(p, 7.0, 2, 0.5, 6);
    dug -= max(basin(p, sump), max(basin(p, lagoon), basin(p, pan)));
    return min(country(p), max(dug, stockpile(p)));
}

// ---- Where each layer lies, and the colours of the beds

// The beds dip gently to the west.
float bedding(vec3 p) { return p.y + 0.035 * side * p.x + 0.9 * noise2(p.xz, 40.0, 7); }

float awayFrom(vec3 p) { return toPits(vec2(p.x * side, p.z)); }

// What the digging has touched.
float worked(vec3 p, vec3 normal) {
    vec2 at = vec2(p.x * side, p.z);
    return smoothstep(0.5, 2.0, country(at) - p.y + 1.2 * noise2(at, 6.0, 8)) * smoothstep(70.0, 60.0, toPits(at));
}

// The salt has pushed the hill up, and lies under a cap of marl.
float salt(vec3 p, vec3 normal) {
    float dome = 0.62 * country(vec2(p.x * side, p.z)) + 3.0;
    return worked(p, normal) * smoothstep(0.6, -0.6, bedding(p) - dome);
}

// Where brine has stood and dried.
float crusted(vec3 p, vec3 normal) {
    vec2 at = vec2(p.x * side, p.z);
    float nearest = min(distance(at, sump.xy), min(distance(at, lagoon.xy), distance(at, pan.xy)));
    return smoothstep(0.6, 0.2, p.y) * smoothstep(19.0, 9.0, nearest + 11.0 * fbm2(at, 12.0, 3, 0.5, 9));
}

float heaped(vec3 p, vec3 normal) {
    return smoothstep(-0.5, 0.1, stockpile(vec2(p.x * side, p.z)));
}

vec3 tint(vec3 p, vec3 normal) {
    float iron = smoothstep(0.0, 0.7, noise2(vec2(0.03 * (p.x + p.z), bedding(p)), 4.5, 10));
    vec3 banded = mix(vec3(1.05), vec3(1.0, 0.82, 0.7), iron);
    // Rain has washed marl down from each crest, and the foot of a face stays damp and grey.
    float up = fract((p.y - 0.1) / kBench);
    banded *= mix(vec3(1.0), vec3(0.98, 0.8, 0.6), smoothstep(0.6, 1.0, up));
    banded *= mix(0.66, 1.04, smoothstep(-0.05, 0.45, up));
    // A ring of stain round each pool, where the brine stood higher.
    vec3 level = mix(vec3(1.0), vec3(0.95, 0.8, 0.55), smoothstep(0.09, 0.0, abs(p.y + 0.13)));
    level *= mix(vec3(1.0), vec3(0.84, 0.76, 0.66), smoothstep(-0.1, 0.7, fbm2(p.xz, 13.0, 4, 0.5, 13)));
    return mix(level, banded, smoothstep(0.82, 0.6, normal.y));
}
