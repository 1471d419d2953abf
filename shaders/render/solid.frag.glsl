#include "shaders/render/material.glsl"

layout(location = 0) out vec4 outColour;
layout(location = 1) out uvec2 outWords;

void main() {
    vec3 normal = faceNormal();
    Surface surface = materialSurface(readMaps(mapUv, normal), normal);
    surface.roughness = filteredRoughness(surface.roughness, normal);
    packSurface(surface, outColour, outWords);
}
