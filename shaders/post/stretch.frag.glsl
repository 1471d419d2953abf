// Scales the picture to its final size. A blit would do the same, but Mesa compiles that anew at
// every start.
layout(binding = 0) uniform sampler2D picture;

in vec2 uv;
layout(location = 0) out vec4 outColour;

void main() { outColour = textureLod(picture, uv, 0.0); }
