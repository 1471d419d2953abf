// All that stands still and is opaque. Ribs and rails are slivers, for which a software driver runs
// this several times a pixel, so the vertex shader does what it can.
#include "shaders/render/material.glsl"

layout(location = 0) out vec4 outColour;
layout(location = 1) out uvec2 outWords;

void main() {
    vec3 normal = faceNormal();
    Texel texel = readMaps(mapUv, normal);
    Surface surface = plainSurface(tinted(texel.albedo) + glowing, normal);
    surface.normal = normal + texel.bend;
    surface.occlusion = texel.orm.r;
    surface.roughness = filteredRoughness(texel.orm.g * finish.y, normal);
    surface.metalness = texel.orm.b * finish.z;
    packSurface(surface, traits, outColour, outWords);
}
