// For terrain. Places are X and Z in metres, and nothing here repeats. `size` is the metres from
// one feature to the next, and `layer` picks a random stream.
#include <hash.glsl>

// Smooth noise from about -1 to 1.
float noise2(vec2 p, float size, int layer) {
    uint key = layerKey(layer);
    vec2 place = p / size + quarters(key).xy;
    vec2 cell = floor(place);
    float sum = 0.0;
    for (int number = 0; number < 4; ++number) {
        vec2 corner = cell + vec2(ivec2(number, number >> 1) & 1);
        vec2 near = 1.0 - abs(place - corner);
        vec2 weight = near * near * near * (near * (near * 6.0 - 15.0) + 10.0);
        uvec2 at = uvec2(ivec2(corner));
        vec3 random = 2.0 * quarters(pcg(at.x + pcg(at.y + key))).xyz - 1.0;
        sum += weight.x * weight.y * (0.5 * random.z + 1.3 * dot(random.xy, place - corner));
    }
    return sum;
}

// Each octave lies at another angle, so that their grids never line up.
// Internal.
vec2 nextOctave(vec2 p) { return vec2(1.6 * p.x - 1.2 * p.y, 1.2 * p.x + 1.6 * p.y); }

// Octaves of it, each half the size and `gain` times the strength of the last.
float fbm2(vec2 p, float size, int octaves, float gain, int layer) {
    float sum = 0.0;
    float strength = 1.0;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += strength * noise2(p, size, layer * 16 + octave);
        p = nextOctave(p);
        strength *= gain;
    }
    return sum;
}

// Mountains, from 0 to about 1: sharp crests, which are rougher than the valleys between them.
float ridged2(vec2 p, float size, int octaves, int layer) {
    float sum = 0.0;
    float strength = 0.55;
    for (int octave = 0; octave < octaves; ++octave) {
        float crest = 1.0 - min(abs(noise2(p, size, layer * 16 + octave)), 1.0);
        sum += strength * crest * crest;
        p = nextOctave(p);
        strength *= 0.2 + 0.35 * crest * crest;
    }
    return sum;
}

// The place, pushed about by up to `reach` metres.
vec2 warp2(vec2 p, float size, float reach, int octaves, int layer) {
    vec2 push = vec2(fbm2(p, size, octaves, 0.5, layer), fbm2(p, size, octaves, 0.5, ~layer));
    return p + reach * push;
}

// A height, in steps of `rise`. Each face takes the share `face` of the slope that its step had.
float terraced(float level, float rise, float face) {
    float steps = level / rise;
    return rise * (floor(steps) + clamp((fract(steps) - 0.5) / face + 0.5, 0.0, 1.0));
}
