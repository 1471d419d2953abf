#include "shaders/render/mesh_vertex.glsl"

void main() {
    vec3 position = vertexPosition;
    vec3 normal = vec3(0.0);
    morph(position, normal);
    gl_Position = view.clipFromWorld * vec4(vertexPose() * vec4(position, 1.0), 1.0);
}
