// Four tufts of grass for the cards of a plant to tint. The lower two are in seed.
#pragma tile_size 1
#pragma relief 0.004
#pragma coverage 1
#pragma cutoff 0.5
#include <hash.glsl>
#include <layers.glsl>

uniform int blades = 34;           // [1, 80] In each tuft
uniform float bladeWidth = 0.011;  // [0.002, 0.1] As a share of its height

const int kStalks = 6;

Surface surf(vec2 uv) {
    vec2 quarter = floor(uv * 2.0);
    vec2 point = vec2(uv.x * 2.0 - quarter.x - 0.5, quarter.y + 1.0 - uv.y * 2.0);
    float pixel = 2.0 / bakeSize.x;
    uint key = cellBits(quarter, vec2(2.0), layerKey(1));

    Surface tuft = dielectric(vec3(0.75), 0.7);
    float covered = 0.0;
    for (int index = 0; index < blades; ++index) {
        key = pcg(key + 31u);
        vec4 luck = quarters(key);
        vec4 more = quarters(pcg(key));
        bool inSeed = quarter.y > 0.5;
        bool stalk = inSeed && index >= blades - kStalks;
        float side = 2.0 * luck.x - 1.0;
        float tall = stalk ? 0.74 + 0.23 * luck.y
                           : (0.3 + 0.66 * luck.y) * (inSeed ? 0.72 : 1.0) * (1.0 - 0.15 * side * side);
        // It stays within its card, which widens from 0.2 either way to 0.5.
        float foot = 0.13 * side + 0.06 * (luck.z - 0.5);
        float tip = clamp(side + 0.9 * (luck.w - 0.5), -1.0, 1.0) * (0.16 + 0.29 * tall);
        float up = point.y / tall;
        float curl = 0.25 + 0.6 * more.x;
        float middle = mix(foot, tip, up * (1.0 - curl + curl * up * up));
        float slope = (tip - foot) / tall * (1.0 - curl + 3.0 * curl * up * up);
        float across = (point.x - middle) / sqrt(1.0 + slope * slope);

        float head = stalk ? dome((up - 0.87) / 0.13) : 0.0;
        float grains = abs(fract(point.y * 55.0 - abs(across) * 70.0 + (across > 0.0 ? 0.5 : 0.0)) - 0.5);
        float reach = stalk ? 0.17 * bladeWidth + head * 0.009 * (0.35 + 1.5 * grains)
                            : 0.5 * bladeWidth * (0.6 + 0.6 * more.y) * (1.0 - up * up * up);
        float away = max(abs(across) - max(reach, 0.4 * pixel), point.y - tall);
        float share = saturate(0.5 - away / pixel);
        if (share > 0.5 || (away < pixel && covered < 0.5)) {
            // The first lie behind the rest, in their shade.
            float light = 0.4 + 0.3 * float(index) / float(blades) + 0.3 * more.z;
            tuft.albedo = mix(vec3(0.92, 1.0, 0.92), vec3(1.0, 0.93, 0.8), more.w) * max(light, head);
            tuft.height = 0.5 + 20.0 * abs(across);
        }
        covered = max(covered, share);
    }
    tuft.tint = covered * ramp(0.0, 0.02, point.y);
    return tuft;
}
