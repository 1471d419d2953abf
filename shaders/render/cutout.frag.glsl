// Chain link and grilles. Near, a wire's edge is sharpened to a pixel's width. Further off, the
// threshold falls with the mip's contrast, so wires stay about a pixel wide. Where even the gaps
// are too small to see, coverage is dithered over the pixels and their samples.
#include "shaders/render/material.glsl"

layout(location = 0) out vec4 outColour;
layout(location = 1) out uvec2 outWords;

void main() {
    vec3 normal = faceNormal();
    Texel texel = readMaps(mapUv, normal);
    float alpha = texel.albedo.a;
    float average = textureLod(albedoMap, vec3(mapUv, finish.x), 16.0).a;

    float tilesPerPixel = max(length(dFdx(mapUv)), length(dFdy(mapUv)));
    float threshold = mix(0.5, average * 1.15, ramp(1.0 / 256.0, 1.0 / 48.0, tilesPerPixel));
    float wire = saturate((alpha - threshold) / max(fwidth(alpha), 1e-3) + 0.5);
    float dithering = ramp(1.0 / 64.0, 1.0 / 28.0, tilesPerPixel);
    float coverage = mix(wire, alpha, dithering) * baseFactor.a;
    float rounding = mix(0.5, pixelNoise(gl_FragCoord.xy), dithering);
    int covered = int(coverage * float(max(gl_NumSamples, 1)) + rounding);
    if (covered == 0) {
        discard;
    }
    gl_SampleMask[0] = (1 << covered) - 1;
    packSurface(materialSurface(texel, normal), outColour, outWords);
}
