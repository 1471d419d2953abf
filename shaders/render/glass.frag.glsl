// What is seen through: lit here, and blended over the lit scene.
#include "shaders/render/material.glsl"
#include "shaders/render/shading.glsl"

layout(location = 0) out vec4 outRadiance;

void main() {
    vec3 normal = faceNormal();
    Texel texel = readMaps(mapUv, normal);
    Surface surface = materialSurface(texel, normal);
    vec3 position = view.eye + fromEye;
    vec3 toEye = -normalize(fromEye);
    // Dirt on the pane scatters light; reflection comes from all of it, dirty or clear.
    float opacity = texel.albedo.a * baseFactor.a;
    surface.albedo *= opacity;
    vec3 radiance =
        shade(surface, position, toEye, sunlightAt(liftedOff(position, normal)), vec4(0.0));
    float fresnel = specularAlbedo(vec3(kDielectricReflectance), surface.roughness,
                                   saturate(dot(normal, toEye))).g;
    outRadiance = vec4(radiance, mix(opacity, 1.0, fresnel));
}
