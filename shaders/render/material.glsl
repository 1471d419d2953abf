// Turns a mesh's varyings and its material's maps into a Surface.
#include "shaders/render/surface_buffer.glsl"
#define VARYING in
#include "shaders/render/mesh_varyings.glsl"

layout(binding = 0) uniform sampler2DArray albedoMap;
layout(binding = 1) uniform sampler2DArray ormMap;
layout(binding = 2) uniform sampler2DArray normalMap;

struct Texel {
    vec4 albedo;
    vec3 orm;
    vec3 bend;  // of the normal, in world space
};

vec3 faceNormal() {
    vec3 normal = smoothNormal * inversesqrt(max(dot(smoothNormal, smoothNormal), 1e-12));
    return gl_FrontFacing ? normal : -normal;
}

// The world directions in which the two coordinates grow, from their derivatives on the screen, so
// that vertices need no tangents.
mat2x3 tangentFrame(vec2 uv, vec3 normal) {
    vec3 acrossY = cross(dFdy(fromEye), normal);
    vec3 acrossX = cross(normal, dFdx(fromEye));
    float handedness = sign(dot(dFdx(fromEye), acrossY));
    vec3 alongU = acrossY * dFdx(uv.x) + acrossX * dFdy(uv.x);
    vec3 alongV = acrossY * dFdx(uv.y) + acrossX * dFdy(uv.y);
    return mat2x3(alongU * handedness * inversesqrt(max(dot(alongU, alongU), 1e-30)),
                  alongV * handedness * inversesqrt(max(dot(alongV, alongV), 1e-30)));
}

Texel readMaps(vec2 uv, vec3 normal) {
    vec3 place = vec3(uv, finish.x);
    vec2 tilt = (texture(normalMap, place).rg * 255.0 - 128.0) / 127.0;
    vec2 slope = tilt * inversesqrt(max(1.0 - dot(tilt, tilt), 0.05)) * finish.w;
    // Green points up the image, where v falls.
    return Texel(texture(albedoMap, place), texture(ormMap, place).rgb,
                 tangentFrame(uv, normal) * vec2(slope.x, -slope.y));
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

// A curve that turns within one pixel is rough at this distance: it would sparkle if left smooth.
float filteredRoughness(float roughness, vec3 normal) {
    float variance = dot(dFdx(normal), dFdx(normal)) + dot(dFdy(normal), dFdy(normal));
    return sqrt(sqrt(square(square(roughness)) + min(0.25 * variance, 0.1)));
}
