// A material's maps, as MaterialMaps binds them, and what every kind of material does with them.
#include "shaders/render/frame.glsl"

layout(binding = 0) uniform sampler2DArray albedoMap;
layout(binding = 1) uniform sampler2DArray ormMap;
layout(binding = 2) uniform sampler2DArray normalMap;

vec2 tiltAt(vec3 place) { return texture(normalMap, place).rg * (255.0 / 127.0) - 128.0 / 127.0; }

struct Relief {
    vec2 tilt;
    vec3 orm;
};

// Of a recipe's material, never of an imported one.
#if defined(SOFTWARE) && !defined(FULL)
layout(binding = 31) uniform sampler2DArray reliefMap;  // see assets/software_relief.hpp

Relief reliefAt(vec3 place) {
    vec4 texel = texture(reliefMap, place);
    return Relief(texel.xy * (255.0 / 127.0) - 128.0 / 127.0,
                  vec3(min(texel.w * (255.0 / 127.0), 1.0), texel.z,
                       max(texel.w * (255.0 / 128.0) - 127.0 / 128.0, 0.0)));
}
#else
Relief reliefAt(vec3 place) { return Relief(tiltAt(place), texture(ormMap, place).rgb); }
#endif

// The world directions in which the two coordinates grow, from their derivatives on the screen, so
// that vertices need no tangents.
mat2x3 tangentFrame(vec3 position, vec2 uv, vec3 normal) {
    vec3 acrossY = cross(dFdy(position), normal);
    vec3 acrossX = cross(normal, dFdx(position));
    float handedness = sign(dot(dFdx(position), acrossY));
    vec3 alongU = acrossY * dFdx(uv.x) + acrossX * dFdy(uv.x);
    vec3 alongV = acrossY * dFdx(uv.y) + acrossX * dFdy(uv.y);
    return mat2x3(unitOrZero(alongU) * handedness, unitOrZero(alongV) * handedness);
}

// A curve that turns within one pixel is rough at this distance: it would sparkle if left smooth.
float filteredRoughness(float roughness, vec3 normal) {
    float variance = dot(dFdx(normal), dFdx(normal)) + dot(dFdy(normal), dFdy(normal));
    return sqrt(sqrt(square(square(roughness)) + min(0.25 * variance, 0.1)));
}
