// From exposed, linear light to the display's encoded sRGB.
#include "shaders/render/frame.glsl"

// ACES alone is punchy but turns bright orange to yellow; AgX keeps hues but looks flat.
const float kAgxShare = 0.2;

vec3 encodeSrgb(vec3 linear) {
    vec3 root = sqrt(linear);
    vec3 fourth = sqrt(root);
    // Ian Taylor's fit, which needs no pow.
    vec3 curve = 0.662002687 * root + 0.684122060 * fourth - 0.323583601 * sqrt(fourth) -
                 0.0225411470 * linear;
    return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

// Stephen Hill's fit to the ACES reference and output transforms.
vec3 aces(vec3 light) {
    const mat3 into = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566,
                           0.83777);
    const mat3 back = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367,
                           -0.00605, 1.07602);
    vec3 v = into * (light / 0.6);
    v = (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081);
    return encodeSrgb(saturate(back * v));
}

// Troy Sobotka's AgX, with Benjamin Wrensch's fit to its contrast curve.
vec3 agx(vec3 light) {
    const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224,
                            0.079166, 0.879143);
    const float darkestStop = -12.47393;
    const float stops = 16.5;
    vec3 x = saturate((log2(max(inset * light, 1e-6)) - darkestStop) / stops);
    x = x * (x * (x * (x * (x * (x * 15.5 - 40.14) + 31.96) - 6.868) + 0.4298) + 0.1191) - 0.00232;
    return saturate(inverse(inset) * x);
}

vec3 toneMap(vec3 light) { return mix(aces(light), agx(light), kAgxShare); }
