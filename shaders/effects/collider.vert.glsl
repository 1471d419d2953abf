// Colliders and walkable ground, drawn over the scene.
#include "shaders/effects/effects.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec4 edges;

out vec3 fromEye;
out vec3 toEdges;
flat out vec4 paint;

// Metres toward the eye: a collider may lie a little inside what it stands for.
const float kLift = 0.07;

void main() {
    fromEye = position - view.eye;
    toEdges = edges.xyz;
    paint = vec4(colour.rgb * (0.4 * white()), colour.a);
    float nearer = 1.0 - min(kLift / max(length(fromEye), 1e-3) + 0.002, 0.5);
    gl_Position = view.clipFromWorld * vec4(view.eye + fromEye * nearer, 1.0);
}
