// A block as blasting leaves it: a few flat fractures, stepped along its beds.
#include <solids.glsl>

uniform vec3 radii = vec3(1.3, 0.9, 1.0);  // [0.05, 6] Metres
uniform float rough = 0.06;                // [0, 0.3] A share of its size

float solid(vec3 p) {
    vec3 from = p - vec3(0.0, 0.45 * radii.y, 0.0);
    float block = fractured(from, radii, 13, 1);
    float beds = noise3(from * vec3(0.25, 1.0, 0.25), 0.3 * radii.y, 2);
    return block + rough * radii.y * (0.7 * beds + fbm3(from, 0.7 * radii.x, 2, 0.5, 3));
}
