#include "shaders/render/mesh_vertex.glsl"

void main() {
    gl_Position = view.clipFromWorld * vec4(vertexPose() * vec4(vertexPosition, 1.0), 1.0);
}
