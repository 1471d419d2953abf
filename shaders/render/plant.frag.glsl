// Foliage (CUTOUT) and whatever else sways. The surface buffer has no room for translucency, so the
// sunlight that comes through is stored as emission, and the lighting pass is none the dearer.
#include "shaders/render/material.glsl"

in float glow;
flat in vec2 leaf;

#ifndef CASTER
layout(location = 0) out vec4 outColour;
layout(location = 1) out uvec2 outWords;
#endif

// Two levels of detail share out the pixels: one has a dissolve of x, and the other of -x.
bool isDissolved() { return pixelNoise(gl_FragCoord.xy) < abs(leaf.x) == leaf.x > 0.0 && leaf.x != 0.0; }

void main() {
#if defined(SOFTWARE) && !defined(CASTER)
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

#ifndef CASTER
    vec3 normal = leaf.y > 0.0 ? unitOrZero(smoothNormal) : faceNormal();
#if defined(CUTOUT) && defined(LEAN)
    Texel texel = Texel(albedo, vec3(1.0, 0.75, 0.0), vec3(0.0));
#else
    Texel texel = readMaps(mapUv, normal);
    texel.albedo = albedo;
#endif
    Surface surface = materialSurface(texel, normal);
    // Leaves shade one another, so they lack the sheen that so smooth a mass would have.
    surface.occlusion *= 1.0 - 0.25 * leaf.y;
    // What has passed through a leaf is yellower.
    surface.albedo *= 1.0 + vec3(0.22, 0.16, -0.3) * (leaf.y * glow / (glow + 0.5));
    surface.emission += glow;
    packSurface(surface, outColour, outWords);
#endif
}
