// The shadow of a cut-out has its holes.
#include "shaders/render/imported.glsl"

void main() {
    if (baseColour().a < extras.x) {
        discard;
    }
}
