// Adds a surface's own light to what it reflects. The surface buffer has room for only one colour.
#include "shaders/render/fog.glsl"
#include "shaders/render/imported.glsl"

layout(location = 0) out vec4 outRadiance;

void main() {
    float shown = coverageOf(baseColour().a) * transmittance(normalize(fromEye), length(fromEye));
    outRadiance = vec4(emitted() * shown, 0.0);
    // The depth that it meets may be that of any sample in the pixel.
    gl_FragDepth = gl_FragCoord.z * 1.0001 + 0.5 * fwidth(gl_FragCoord.z);
}
