// What the storm's sky and the fair one share. Lengths are in kilometres.

uniform vec3 bakeSunDirection = vec3(0.0, 1.0, 0.0);  // or the moon's
uniform vec3 bakeSunColour = vec3(1.0);
uniform float bakeCloud = 0.8;
uniform float bakeSeen = 1.0;  // 1 for the sky that is seen, 0 for the one that lights the level
uniform vec3 bakeHazeHue = vec3(0.0);  // of luminance 1, or 0 to leave the haze its own

const float kPi = 3.14159265;
const float kPlanetRadius = 900.0;  // small, so that the clouds curve down to a near horizon
const float kSunRadius = 0.011;     // radians

float latticeValue(uint key) {
    key = (key ^ (key >> 15u)) * 0x2C1B3C6Du;
    return float(int(key >> 8u)) * (1.0 / 16777216.0);
}

float lumps(vec3 point) {
    const uvec3 stride = uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    vec3 corner = floor(point);
    vec3 blend = point - corner;
    blend = blend * blend * (3.0 - 2.0 * blend);
    uvec3 keys = uvec3(ivec3(corner) + 65536) * stride;
    uint near = keys.x + keys.y + keys.z + bakeSeed;
    uint far = near + stride.z;
    vec4 left = vec4(latticeValue(near), latticeValue(near + stride.y), latticeValue(far),
                     latticeValue(far + stride.y));
    near += stride.x;
    far += stride.x;
    vec4 right = vec4(latticeValue(near), latticeValue(near + stride.y), latticeValue(far),
                      latticeValue(far + stride.y));
    vec4 across = mix(left, right, blend.x);
    vec2 upward = mix(across.xz, across.yw, blend.y);
    return mix(upward.x, upward.y, blend.z);
}

// Each octave is turned, so that the lattice does not show.
vec3 nextOctave(vec3 p) {
    return vec3(1.72 * p.y + 1.29 * p.z, -1.72 * p.x + 0.77 * p.y - 1.03 * p.z,
                -1.29 * p.x - 1.03 * p.y + 1.38 * p.z) + 7.3;
}

vec3 sunward() { return normalize(vec3(bakeSunDirection.x, 0.0, bakeSunDirection.z - 1e-4)); }

float sunDisc(vec3 direction) {
    float offSun = length(direction - bakeSunDirection);
    return bakeSeen * (1.0 - smoothstep(0.3 * kSunRadius, 1.3 * kSunRadius, offSun));
}

vec3 inHazeHue(vec3 haze) {
    return bakeHazeHue == vec3(0.0) ? haze : bakeHazeHue * dot(haze, vec3(0.2126, 0.7152, 0.0722));
}

// Henyey and Greenstein's phase function, scaled to average 1.
float phase(float cosine, float g) {
    float spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (spread * sqrt(spread));
}

float distanceToHeight(vec3 direction, float height) {
    float rise = direction.y;
    float curve = (1.0 - rise * rise) / kPlanetRadius;
    return 2.0 * height / (rise + sqrt(rise * rise + 2.0 * curve * height));
}

// Across: yaw, once round. Down: from the zenith to the horizon, where rows lie closest.
vec3 directionOf(ivec2 texel) {
    vec2 uv = (vec2(texel) + 0.5) / bakeSize;
    float rise = (1.0 - uv.y) * (1.0 - uv.y);
    float level = sqrt(1.0 - rise * rise);
    float yaw = (uv.x - 0.5) * 2.0 * kPi;
    return vec3(-sin(yaw) * level, rise, -cos(yaw) * level);
}

// Each 2 x 2 block takes four phases of a step, which the baker then averages.
float jitterOf(ivec2 texel) {
    return (float((texel.x & 1) * 2 + ((texel.x ^ texel.y) & 1)) + 0.5) / 4.0;
}
