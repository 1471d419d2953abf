// Open sky, with heaps of cumulus that share one flat base. Lengths are in kilometres. The colours
// come from baker/kinds/sky/daytime.cpp.

uniform vec3 bakeZenith = vec3(0.0);
uniform vec3 bakeHorizon = vec3(0.0);
uniform vec3 bakeGlow = vec3(0.0);                     // low down, on the sun's side
uniform vec3 bakeGlowDirection = vec3(0.0, 0.0, 1.0);  // the sun's, even when it has set
uniform vec3 bakeCloudLight = vec3(0.0);
uniform vec3 bakeCloudLightDirection = vec3(0.0, 1.0, 0.0);
uniform float bakeHaze = 0.0;  // extinction per kilometre at the ground
uniform float bakeDisc = 1.0;  // 0 for the moon, which the player draws

const float kCloudBase = 1.3;
const float kCloudDepth = 1.5;
const float kExtinction = 26.0;  // per kilometre of the thickest cloud
const float kBillow = 0.2;
const float kSteepest = 0.75;  // about the most that `masses` changes in a kilometre
const int kMostLitSteps = 36;

vec3 clearSky(vec3 direction) {
    float rise = direction.y;
    // A longer way through the air pales the blue, by way of azure.
    vec3 blue = bakeZenith * (1.0 + vec3(2.3, 1.7, 0.75) * exp(-3.6 * rise));
    float pale = exp(-rise * (4.0 + 9.0 / (1.0 + bakeHaze)));
    float facing = 0.5 + 0.5 * dot(direction.xz, normalize(bakeGlowDirection.xz + 1e-5));
    float near = facing * facing * facing;
    // Red hugs the horizon under amber. Opposite, a rosy belt lies over the Earth's shadow.
    vec3 glow = near * near * exp(-rise * vec3(8.0, 6.5, 5.0)) +
                vec3(0.05, 0.13, 0.3) * near * exp(-4.0 * rise) +
                vec3(0.085, 0.1, 0.3) * (1.0 - near) * (18.0 * rise) * exp(-11.0 * rise);
    float cosSun = dot(direction, bakeSunDirection);
    float aureole = 0.0035 * phase(cosSun, 0.62) + 0.0004 * phase(cosSun, 0.93);
    // The air that glows has lost its blue.
    float kept = 1.0 - 0.7 * near * near * exp(-5.0 * rise) * min(bakeGlow.r / bakeHorizon.b, 1.0);
    return mix(blue, inHazeHue(bakeHorizon), pale) * kept + bakeGlow * glow +
           bakeSunColour * aureole;
}

float heightOverBase(vec3 point) {
    return point.y + dot(point.xz, point.xz) / (2.0 * kPlanetRadius) - kCloudBase;
}

// Positive inside a heap. Where the noise is higher, the heap is wider and taller.
float masses(vec3 point, float level) {
    float height = heightOverBase(point);
    vec3 p = vec3(point.x, 0.45 * height, point.z) * 0.52;
    p.xz = vec2(0.8 * p.x + 0.6 * p.z, 0.8 * p.z - 0.6 * p.x);
    float shape = 0.56 * lumps(p + vec3(0.4, 0.0, 0.3));
    p = nextOctave(p);
    shape += 0.3 * lumps(p) + 0.14 * lumps(nextOctave(p));
    return shape - level - 0.17 * (height - 0.12) * (height - 0.12);
}

// Round lobes with creases between them, about zero.
float billows(vec3 point) {
    vec3 p = point * 2.9;
    float sum = 0.5 * abs(2.0 * lumps(p) - 1.0);
    p = nextOctave(p);
    sum += 0.28 * abs(2.0 * lumps(p) - 1.0);
    p = nextOctave(p);
    sum += 0.15 * abs(2.0 * lumps(p) - 1.0);
    return kBillow * (sum + 0.09 * abs(2.0 * lumps(nextOctave(p)) - 1.0) - 0.38);
}

// Lobes swell the sides and the top, and barely dent the base.
float cloudAt(vec3 point, float mass) {
    float lobes = billows(point);
    return min(mass + lobes, 0.5 * heightOverBase(point) + 0.22 * lobes - 0.02);
}

float thickness(float field) { return clamp(field * 28.0, 0.0, 1.0); }

vec3 cloudLight(vec3 point, float field, float level, float cosLight) {
    vec3 toLight = bakeCloudLightDirection;
    vec3 beside = point + toLight * 0.07;
    vec3 further = point + toLight * 0.2;
    float fieldBeside = cloudAt(beside, masses(beside, level));
    float depth = 0.09 * thickness(fieldBeside) +
                  0.2 * thickness(cloudAt(further, masses(further, level))) +
                  0.35 * thickness(0.5 * masses(point + toLight * 0.5, level)) *
                      step(0.0, heightOverBase(point + toLight * 0.5));
    float relief = clamp(1.0 + (field - fieldBeside) * 9.0, 0.6, 1.25);
    // Most light is scattered onward rather than lost, so it soaks in deep.
    float direct = exp(-9.0 * depth) * (0.14 + 0.025 * phase(cosLight, 0.7)) +
                   0.115 * exp(-2.3 * depth);
    float high = smoothstep(0.0, 0.6, heightOverBase(point));
    return bakeCloudLight * (direct * relief) + bakeZenith * (0.55 + 0.4 * high) +
           bakeHorizon * 0.2 + bakeGlow * 0.012;
}

// Alpha is the share of the sky behind that the clouds hide.
vec4 sky(vec3 direction, float jitter) {
    float share = clamp(0.85 * bakeCloud, 1e-6, 0.9);
    float level = 0.5 + 0.083 * log((1.0 - share) / share);
    float cosLight = dot(direction, bakeCloudLightDirection);
    vec3 behind = clearSky(direction);
    float away = distanceToHeight(direction, kCloudBase);
    float end = min(distanceToHeight(direction, kCloudBase + kCloudDepth), 45.0);

    vec3 gathered = vec3(0.0);
    float clear = 1.0;
    away += jitter * (0.02 + 0.004 * away);
    for (int lit = 0; lit < kMostLitSteps && away < end && clear > 0.0; ++lit) {
        // Steps of one length would either cost too much or slice the far clouds into streaks.
        float stride = 0.0;
        float field = -1.0;
        float mass = 0.0;
        while (field <= 0.0 && away < end) {
            away += stride;
            mass = masses(direction * away, level);
            field = cloudAt(direction * away, mass);
            stride = max(0.02 + 0.004 * away, (-mass - 0.35 * kBillow) / kSteepest);
        }
        // A lobe that stands clear of its heap is only a wisp.
        float body = thickness(field) * smoothstep(-0.05, 0.03, mass);
        float opacity = 1.0 - exp(-body * kExtinction * stride);
        float stopped = min(clear, (clear + 0.03) * opacity);
        float shown = exp(-away * (0.02 + 0.05 * bakeHaze)) * (1.0 - smoothstep(22.0, 44.0, away));
        gathered +=
            stopped * mix(behind, cloudLight(direction * away, field, level, cosLight), shown);
        clear -= stopped;
        away += stride;
    }
    behind += bakeSunColour * (14.0 * bakeDisc * sunDisc(direction));
    return vec4(gathered + clear * behind, 1.0 - clear);
}

void bakeTexel(ivec2 texel, inout vec4 targets[1]) {
    targets[0] = sky(directionOf(texel), jitterOf(texel));
}
