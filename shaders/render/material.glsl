// Turns a mesh's varyings and its material's maps into a Surface.
#include "shaders/render/maps.glsl"
#include "shaders/render/surface_buffer.glsl"
#define VARYING in
#include "shaders/render/mesh_varyings.glsl"

struct Texel {
    vec4 albedo;
    vec3 orm;
    vec3 bend;  // of the normal, in world space
};

vec3 faceNormal() {
    vec3 normal = smoothNormal * inversesqrt(max(dot(smoothNormal, smoothNormal), 1e-12));
    return gl_FrontFacing ? normal : -normal;
}

// llvmpipe filters plain bytes twice as fast as sRGB ones, so there the map is given as plain.
vec4 decodedAlbedo(vec4 texel) {
#ifdef SOFTWARE
    vec3 c = texel.rgb;
    texel.rgb = c * (0.05 + c * (0.456 + c * (0.694 - c * 0.2)));
#endif
    return texel;
}

vec4 albedoAt(vec3 place) { return decodedAlbedo(texture(albedoMap, place)); }

Texel readMaps(vec2 uv, vec3 normal) {
    vec3 place = vec3(uv, finish.x);
    Relief relief = reliefAt(place);
    vec2 tilt = relief.tilt;
    vec2 slope = tilt * inversesqrt(max(1.0 - dot(tilt, tilt), 0.05)) * finish.w;
    // Green points up the image, where v falls.
    return Texel(albedoAt(place), relief.orm,
                 tangentFrame(fromEye, uv, normal) * vec2(slope.x, -slope.y));
}

vec3 tinted(vec4 albedo) { return albedo.rgb * baseFactor.rgb + albedo.a * maskFactor; }

Surface materialSurface(Texel texel, vec3 normal) {
    Surface surface = plainSurface(tinted(texel.albedo), normal);
    surface.normal = normalize(normal + texel.bend);
    surface.occlusion = texel.orm.r;
    surface.roughness = texel.orm.g * finish.y;
    surface.metalness = texel.orm.b * finish.z;
    surface.variation = weather.x;
    surface.wetness = weather.y;
    surface.porosity = weather.z;
    surface.emission = largest(emission);
    surface.albedo = mix(surface.albedo, emission / max(surface.emission, 1e-4),
                         saturate(surface.emission * 2.0));
    return surface;
}
