// A storm's deck of cloud, marched as a volume. It ends short of the sun, which shines in under it.
// Lengths are in kilometres.

uniform float bakeRain = 0.7;
uniform vec3 bakeDaylight = vec3(1.0);  // dims it all; bakeSunColour is divided by this

const float kCloudBase = 0.75;
const float kCloudDepth = 1.5;
const float kExtinction = 20.0;     // per kilometre of the thickest cloud
const float kDetail = 0.26;
const int kSteps = 40;

const vec3 kZenithBlue = vec3(0.10, 0.25, 0.50);
const vec3 kHorizonBlue = vec3(0.36, 0.52, 0.62);
const vec3 kSkylight = vec3(0.48, 0.69, 0.96);  // on top of the deck
const vec3 kStormShade = vec3(0.056, 0.084, 0.118);
const vec3 kReddening = vec3(1.0, 0.86, 0.6);  // of sunlight that has come far
const vec3 kRainHaze = vec3(0.16, 0.245, 0.345);

// 1 where the sky is open: in a slot round the line to the sun, and beyond the deck's edge.
float gap(vec3 point) {
    float along = dot(point, bakeSunDirection);
    vec3 offLine = (point - bakeSunDirection * along) / max(along, 0.1);
    float slot = 1.0 - smoothstep(0.0, 0.2, length(offLine * vec3(0.6, 1.7, 0.6)));
    float edge = kCloudBase / max(bakeSunDirection.y, 0.12);
    float beyond = smoothstep(edge * 1.1, edge * 2.8, dot(point, sunward()));
    return max(0.6 * beyond, slot);
}

float heightInDeck(vec3 point) {
    float drop = dot(point.xz, point.xz) / (2.0 * kPlanetRadius);
    return (point.y + drop - kCloudBase) / kCloudDepth;
}

// Positive inside the cloud's large masses.
float masses(vec3 point, vec3 warp) {
    float height = heightInDeck(point);
    vec3 p = (point + warp) * vec3(0.62, 0.7, 0.62);
    float shape = 0.5 * lumps(p);
    p = nextOctave(p);
    shape += 0.32 * lumps(p);
    shape += 0.18 * lumps(nextOctave(p));
    float profile =
        0.62 * (1.0 - smoothstep(0.0, 0.5, height)) + 0.7 * smoothstep(0.55, 0.85, height);
    return shape - mix(0.86, 0.08, bakeCloud) - profile - 0.5 * gap(point);
}

// Billows and wisps, about zero.
float detail(vec3 point, vec3 warp) {
    vec3 p = (point + warp * 1.3) * 4.3;
    float sum = 0.46 * abs(2.0 * lumps(p) - 1.0);
    p = nextOctave(p);
    sum += 0.28 * abs(2.0 * lumps(p) - 1.0);
    p = nextOctave(p);
    sum += 0.16 * abs(2.0 * lumps(p) - 1.0);
    return sum + 0.1 * lumps(nextOctave(p)) - 0.38;
}

float thickness(float field) { return clamp(field * 9.0, 0.0, 1.0); }

// The light that a point of cloud scatters toward the eye.
vec3 cloudLight(vec3 point, vec3 warp, float field, float fine, float cosSun) {
    // The sun is taken as lower than it is, so that it rakes the deck's underside.
    vec3 toSun = normalize(sunward() + vec3(0.0, bakeSunDirection.y - 0.42, 0.0));
    vec3 beside = point + toSun * 0.07;
    float fieldBeside = masses(beside, warp) + kDetail * detail(beside, warp);
    float shadow = 0.16 * thickness(fieldBeside) +
                   0.3 * thickness(masses(point + toSun * 0.3, warp)) +
                   0.6 * thickness(masses(point + toSun * 0.9, warp));
    shadow *= 0.45 * kExtinction;  // most light is scattered onward, not lost
    float underDeck = bakeCloud * (1.0 - smoothstep(-1.5, 6.0, dot(point, sunward())));
    float direct = exp(-shadow) * (0.024 * phase(cosSun, 0.74) + 0.06) +
                   exp(-0.3 * shadow) * 0.005 * phase(cosSun, 0.4);
    // What hangs lowest, and what has most above it, gets least of the light from on top.
    float overhead = 0.55 * max(masses(point + vec3(0.0, 0.3, 0.0), warp) + 0.03, 0.0) +
                     0.45 * max(masses(point + vec3(0.0, 0.1, 0.0), warp) + 2.0 * fine + 0.03, 0.0);
    float hollow = smoothstep(0.08, 0.42, heightInDeck(point));
    vec3 skylit = kStormShade * (0.7 + 0.9 * hollow) +
                  kSkylight * (0.14 + 0.8 * hollow) * exp(-11.0 * overhead);
    // The bright gap lights each billow from one side.
    skylit *= 1.0 + clamp((field - fieldBeside) * 4.2, -0.3, 0.55);
    return bakeSunColour * kReddening * direct * exp(-4.6 * underDeck) +
           skylit * mix(1.0, 0.42, smoothstep(0.1, 0.92, cosSun));
}

vec3 clearSky(vec3 direction, float cosSun) {
    float low = exp(-5.0 * direction.y);
    vec3 reddened = bakeSunColour * mix(vec3(1.0, 1.08, 0.9), kReddening, exp(-7.0 * direction.y));
    float glow = 0.036 * phase(cosSun, 0.45) * (0.2 + low) + 0.0016 * phase(cosSun, 0.93) +
                 0.00022 * phase(cosSun, 0.975);
    return mix(kZenithBlue, kHorizonBlue, low) / (1.0 + 11.0 * glow) + reddened * glow;
}

// What distance fades everything into. Curtains of rain hang in it.
vec3 hazeColour(vec3 direction, float cosSun) {
    vec3 slanted = vec3(direction.x + 0.25 * direction.y, 0.06 * direction.y, direction.z);
    float curtains = 0.65 * lumps(slanted * 6.0) + 0.35 * lumps(slanted * 23.0);
    float glow = 0.013 * max(phase(cosSun, 0.6) - 0.3, 0.0) * exp(-4.0 * direction.y);
    vec3 lit = inHazeHue(mix(kHorizonBlue, kRainHaze, bakeCloud)) / (1.0 + 14.0 * glow) +
               bakeSunColour * kReddening * glow;
    return lit * (1.0 + bakeRain * 0.45 * (0.5 - curtains));
}

// Alpha is how brightly lightning inside the deck shows: most through the thin parts of a cloud.
vec4 sky(vec3 direction, float jitter) {
    float cosSun = dot(direction, bakeSunDirection);
    float near = distanceToHeight(direction, kCloudBase);
    float span = distanceToHeight(direction, kCloudBase + 0.8 * kCloudDepth) - near;
    float stride = span / float(kSteps);
    vec3 entry = direction * (near + 0.3 * span) * 0.45;
    vec3 warp = vec3(lumps(entry + 3.1) - 0.5, 0.0, lumps(entry + 17.7) - 0.5) * 1.1;
    vec3 haze = hazeColour(direction, cosSun);
    float hazeRate = 0.015 + 0.025 * bakeRain;

    vec4 gathered = vec4(0.0);
    float clear = 1.0;
    for (int index = 0; index < kSteps && clear > 0.0; ++index) {
        float away = near + stride * (float(index) + jitter);
        vec3 point = direction * away;
        float fine = kDetail * detail(point, warp);
        float field = masses(point, warp) + fine;
        float passing = exp(-thickness(field) * kExtinction * stride);
        float stopped = min(clear, clear * (1.0 - passing) + 0.01 * (1.0 - passing));
        vec3 light = mix(haze, cloudLight(point, warp, field, fine, cosSun), exp(-hazeRate * away));
        float depth = smoothstep(0.1, 0.55, heightInDeck(point));
        gathered += stopped * vec4(light, 0.08 + depth * depth);
        clear -= stopped;
    }
    vec3 behind = clearSky(direction, cosSun) + bakeSunColour * 14.0 * sunDisc(direction);
    behind = mix(behind, haze, exp(-22.0 * direction.y));
    // A photographer's graduated filter: the storm looks darker than the light that it gives.
    float graduation = 1.0 - 0.5 * bakeSeen * bakeCloud * smoothstep(0.02, 0.5, direction.y);
    return (gathered + clear * vec4(behind, 0.15)) * vec4(vec3(graduation), 1.0);
}

void bakeTexel(ivec2 texel, inout vec4 targets[1]) {
    targets[0] = sky(directionOf(texel), jitterOf(texel)) * vec4(bakeDaylight, 1.0);
}
