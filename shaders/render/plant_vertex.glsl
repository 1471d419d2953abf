// What mesh.vert.glsl adds for foliage and for what sways. Look fills in the record.
#include "shaders/render/wind.glsl"

layout(location = 12) in vec4 drawSway;  // unused, period (0 if stiff), flutter, dissolve

out float glow;      // the sunlight that comes through, as a share of a white wall's
flat out vec2 leaf;  // dissolve, and whether both faces share a normal
#ifdef LEAN
flat out uvec2 leafWords;
#endif

const float kFarthestSway = 2.0;  // metres, as in common/cache/model/sway.hpp
const float kLeafClearance = 0.15;  // metres toward the sun, so that it is not in its own shadow

// The alpha of a swaying vertex's paint is its reach.
float brightening() { return drawSway.y != 0.0 ? 0.0 : vertexPaint.a; }

void growPlant(inout vec3 position, inout vec3 normal, inout vec4 colour, mat4x3 pose) {
    leaf = vec2(drawSway.w, drawState.z);
#ifdef CASTER
    glow = 0.0;
#else
    vec3 lifted = position + world.sunDirection * (kLeafClearance + world.shadowTexel);
    float reach = drawSway.y > 0.0 ? kFarthestSway * square(vertexPaint.a) * length(pose[0]) : 0.0;
    sway(position, normal, pose[3], reach, max(drawSway.y, 0.05), drawSway.z);

    // No two copies of a plant are quite one green.
    float tone = (luckAt(pose[3].zyx) - 0.5) * drawState.z;
    colour.rgb *= 1.0 + tone * vec3(0.36, 0.26, 0.14);

    vec3 ray = normalize(position - view.eye);
    float behind = saturate(0.5 + 0.5 * dot(ray, world.sunDirection));
    float facing = dot(normal, world.sunDirection);
    // Cloth is lit through only from behind; a mass of leaves, wherever the sun does not strike it.
    float through = drawState.z > 0.0 ? 0.4 - 0.35 * facing + 1.6 * square(square(behind))
                                      : saturate(facing * sign(dot(normal, ray)));
    glow = drawPose.z * through * luminance(world.sunColour) *
           mix(0.22 * drawState.z, 1.0, sunlightAt(lifted));
    // What has passed through a leaf is yellower.
    colour.rgb *= 1.0 + vec3(0.22, 0.16, -0.3) * (drawState.z * glow / (glow + 0.5));
#ifdef LEAN
    // Most cards cover a few pixels, and a software driver shades sixteen for each. So each
    // triangle is lit as one leaf, and its pixels only look up their colour.
    Surface surface = plainSurface(vec3(0.0), drawState.z > 0.0 ? normal : faceforward(normal, ray, normal));
    surface.roughness = 0.75 * drawFinish.y;
    surface.occlusion = 1.0 - kLeafShade * drawState.z;
    surface.emission = glow + largest(drawEmission.rgb);
    surface.variation = drawSurface.x;
    surface.wetness = drawSurface.y;
    surface.porosity = drawSurface.z;
    vec4 unusedColour;
    packSurface(surface, unusedColour, leafWords);
#endif
#endif
}
