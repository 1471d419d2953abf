// glTF 2.0's metallic-roughness material: ImportedMaterial in common/cache/model/material.hpp.
#include "shaders/render/maps.glsl"
#include "shaders/render/surface_buffer.glsl"
#define VARYING in
#include "shaders/render/imported_varyings.glsl"

layout(binding = 3) uniform sampler2DArray emissionMap;

vec4 baseColour() { return texture(albedoMap, vec3(mapUv, finish.x)) * baseFactor; }

vec3 emitted() { return texture(emissionMap, vec3(mapUv, finish.x)).rgb * emission; }

// The share of the pixel in which `alpha` reaches the cutoff.
float coverageOf(float alpha) {
    return saturate((alpha - extras.x + 1e-4) / max(fwidth(alpha), 1e-4) + 0.5);
}

Surface importedSurface(vec3 albedo) {
    vec3 place = vec3(mapUv, finish.x);
    vec3 normal = unitOrZero(smoothNormal);
    // Green points up the image, where v falls.
    mat2x3 derived = tangentFrame(fromEye, vec2(mapUv.x, -mapUv.y), normal);
    mat2x3 frame = dot(tangent, tangent) > 0.0 ? mat2x3(unitOrZero(tangent), unitOrZero(bitangent))
                                               : derived;
    vec2 tilt = tiltAt(place);
    vec3 bent = frame * (tilt * finish.w) + normal * sqrt(max(1.0 - dot(tilt, tilt), 1e-4));
    // The back of a surface is its front's negative: a bump is a dent there.
    float side = gl_FrontFacing == (extras.z == 0.0) ? 1.0 : -1.0;

    vec3 orm = texture(ormMap, place).rgb;
    Surface surface = plainSurface(albedo, normal * side);
    surface.normal = normalize(bent) * side;
    surface.occlusion = mix(1.0, orm.r, extras.y);
    surface.roughness = min(filteredRoughness(orm.g * finish.y, normal), 1.0);
    surface.metalness = orm.b * finish.z;
    surface.breadth = breadth;
    // Samples whose words agree are lit as one, which would leave a jagged line where two colours
    // meet on a flat face. What never gets wet has no other use for its porosity.
    surface.porosity = fract(dot(sqrt(saturate(albedo)), vec3(1.3, 2.1, 0.9)));
    return surface;
}
