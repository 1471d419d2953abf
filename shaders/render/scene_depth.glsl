// The depth of what is opaque, for the passes that follow the surfaces.
#include "shaders/render/frame.glsl"

layout(binding = kSceneDepthUnit) uniform sampler2D sceneDepth;

// Metres ahead of the eye, as 1 / gl_FragCoord.w is for a fragment.
float sceneDistance(ivec2 pixel) {
    return distanceAhead((vec2(pixel) + 0.5) / view.size, texelFetch(sceneDepth, pixel, 0).r);
}
