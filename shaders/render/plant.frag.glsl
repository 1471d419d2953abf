// Foliage (CUTOUT) and whatever else sways. The surface buffer has no room for translucency, so the
// sunlight that comes through is stored as emission, and the lighting pass is none the dearer.
#include "shaders/render/material.glsl"

in float glow;
flat in vec2 leaf;
#ifdef LEAN
flat in uvec2 leafWords;
#endif

#ifndef CASTER
layout(location = 0) out vec4 outColour;
layout(location = 1) out uvec2 outWords;
#endif

// Two levels of detail share out the pixels: one has a dissolve of x, and the other of -x.
bool isDissolved() {
    float noise = pixelNoise(gl_FragCoord.xy);
    return leaf.x < 0.0 ? noise >= -leaf.x : noise < leaf.x;
}

void main() {
#if defined(SOFTWARE) && defined(CUTOUT) && !defined(CASTER)
    // In place of anisotropic filtering, or a card that is seen aslant would blur into a blot.
    vec2 stepX = dFdx(mapUv);
    vec2 stepY = dFdy(mapUv);
    float roundness = abs(stepX.x * stepY.y - stepX.y * stepY.x) /
                      max(max(dot(stepX, stepX), dot(stepY, stepY)), 1e-12);
    float bias = 1.2 * (roundness - 1.0);
#else
    float bias = 0.0;
#endif
    vec4 albedo = decodedAlbedo(texture(albedoMap, vec3(mapUv, finish.x), bias));
#if defined(CUTOUT) && (defined(LEAN) || defined(CASTER))
    if (albedo.a < 0.5 || isDissolved()) {
        discard;
    }
#elif defined(CUTOUT)
    float coverage = saturate((albedo.a - 0.5) / max(fwidth(albedo.a), 1e-3) + 0.5);
    int covered = int(coverage * float(max(gl_NumSamples, 1)) + 0.5);
    if (covered == 0 || isDissolved()) {
        discard;
    }
    gl_SampleMask[0] = (1 << covered) - 1;
#endif

#ifdef LEAN
    outColour = vec4(sqrt(saturate(albedo.rgb * baseFactor.rgb)), 0.0);
    outWords = leafWords;
#elif !defined(CASTER)
    vec3 normal = leaf.y > 0.0 ? unitOrZero(smoothNormal) : faceNormal();
    Texel texel = readMaps(mapUv, normal);
    texel.albedo = albedo;
    Surface surface = materialSurface(texel, normal);
    surface.occlusion *= 1.0 - kLeafShade * leaf.y;
    surface.emission += glow;
    packSurface(surface, outColour, outWords);
#endif
}
