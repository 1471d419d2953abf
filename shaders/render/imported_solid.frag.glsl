// Opaque, or with CUTOUT, masked.
#include "shaders/render/imported.glsl"

layout(location = 0) out vec4 outColour;
layout(location = 1) out uvec2 outWords;

void main() {
    vec4 base = baseColour();
    packSurface(importedSurface(base.rgb), outColour, outWords);
#ifdef CUTOUT
    int covered = int(coverageOf(base.a) * float(max(gl_NumSamples, 1)) + 0.5);
    if (covered == 0) {
        discard;
    }
    gl_SampleMask[0] = (1 << covered) - 1;
#endif
}
