// Adds one light, and in alpha its halo.
#include "shaders/sprites/light_block.glsl"
#include "shaders/sprites/view.glsl"

out vec4 light;

#ifdef SHADOW_MAP
bool isShadowed(ivec3 voxel, ivec3 way) {
    const float kBias = 0.4;  // pixels toward the light
    vec3 point = vec3(voxel) + 0.5 + vec3(way) * kBias / max(length(vec3(way)), 1.0);
    ivec3 span = abs(way);
    int axis = span.x >= max(span.y, span.z) ? 0 : span.y >= span.z ? 1 : 2;
    int face = lightRadius == 0 ? 0 : 2 * axis + (way[axis] > 0 ? 1 : 0);
    vec4 seen = seenFromLight(point, face);
    ivec2 texel = clamp(ivec2((seen.xy / seen.w * 0.5 + 0.5) * float(mapSize)), 0, mapSize - 1);
    return texelFetch(depthMap, texel + ivec2(face % 3, face / 3) * mapSize, 0).r * seen.w > seen.z;
}
#else
#include "shaders/sprites/rays.glsl"

bool isShadowed(ivec3 voxel, ivec3 way) {
    Ray ray = rayAlong(voxel, way);
    bool hit = hitsFigure(ray);
    ray.countInside = hit ? 0 : ray.countInside;
    return hitsWorld(ray) || hit;
}
#endif

// In rings with dithered borders, as a pixel artist would paint it.
float falloff(ivec3 way, ivec2 pixel) {
    const float kRings = 9.0;
    float nearness = max(1.0 - length(vec2(way.xz)) / float(lightRadius), 0.0);
    float ring = floor(nearness * kRings + 0.55 + 0.44 * dither(pixel)) / kRings;
    return ring * (0.4 + 0.7 * ring);
}

float haloAt(ivec2 pixel) {
    const float kShare = 0.16;  // of the radius
    vec2 away = vec2(pixel - ivec2(lightPlace.x, lightPlace.z - lightPlace.y));
    float nearness = max(1.0 - length(away) / (kShare * float(lightRadius)), 0.0);
    return nearness * nearness * weather.x;
}

void main() {
    ivec2 inView = min(ivec2(gl_FragCoord.xy) * stride, viewSize - 1);
    ivec2 pixel = inView + viewCorner;
    int height = int(texelFetch(heightMap, inView, 0).r * 255.0 + 0.5);
    ivec3 voxel = clamp(ivec3(pixel.x, height, pixel.y + height), ivec3(0), worldSize - 1);
    ivec3 way = lightRadius == 0 ? lightPlace : lightPlace - voxel;
    float strength = lightRadius == 0 ? 1.0 : falloff(way, pixel);
    float halo = lightRadius == 0 ? 0.0 : haloAt(pixel);
    if (strength + halo == 0.0) {
        discard;
    }
    vec3 shaded = shadowTint * max(lightColour.r, max(lightColour.g, lightColour.b));
    light = vec4((isShadowed(voxel, way) ? shaded : lightColour) * strength + lightColour * halo, halo);
}
