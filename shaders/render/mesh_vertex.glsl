// A model's vertex and its draw's record (DrawRecord in draw_list.hpp). With POSED, the vertex is
// moved by a matrix from the list of poses.
#include "shaders/render/device.glsl"
#include "shaders/render/frame.glsl"

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec4 vertexColour;
layout(location = 4) in vec4 vertexPaint;
layout(location = 5) in uint vertexBone;

layout(location = 6) in vec4 drawTint;      // rgb, and how the albedo's rgb takes it
layout(location = 7) in vec4 drawFinish;    // layer, roughness, metalness, normal strength
layout(location = 8) in vec4 drawEmission;  // rgb, and repeats a metre
layout(location = 9) in vec4 drawWeather;   // variation, wetness, porosity, whether alpha tints
layout(location = 10) in vec4 drawState;    // flash, scorch, whether triplanar, whether in hand
layout(location = 11) in vec4 drawPose;     // first matrix, animation, detail

#ifdef POSED
layout(binding = kPoseUnit) uniform sampler2D poseRows;

mat4x3 vertexPose() {
    int row = (int(drawPose.x) + int(vertexBone)) * 3;
    return transpose(mat3x4(listTexel(poseRows, row), listTexel(poseRows, row + 1),
                            listTexel(poseRows, row + 2)));
}
#endif
