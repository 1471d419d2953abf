// A vertex whose material came with its model. Built with POSED and DEFORMED.
#include "shaders/render/mesh_vertex.glsl"
#define VARYING out
#include "shaders/render/imported_varyings.glsl"

layout(location = 13) in vec4 vertexTangent;  // 0 if it has none

void main() {
    vec3 position = vertexPosition;
    vec3 normal = vertexNormal;
    morph(position, normal);
    mat4x3 pose = vertexPose();
    position = pose * vec4(position, 1.0);
    smoothNormal = turnedNormal(mat3(pose), normal);
    tangent = unitOrZero(mat3(pose) * vertexTangent.xyz);
    bitangent = unitOrZero(cross(smoothNormal, tangent)) * vertexTangent.w * handedness(mat3(pose));

    mapUv = mapCoordinates();
    baseFactor = vertexColour * vec4(drawTint.rgb, drawSurface.x);
    finish = drawFinish;
    emission = drawEmission.rgb;
    breadth = drawPose.z;
    extras = drawSurface.yzw;
    gl_Position = clipOf(position, drawState.w > 0.0);
    fromEye = position - view.eye;
}
