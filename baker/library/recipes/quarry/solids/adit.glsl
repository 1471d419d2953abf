// The lining of a tunnel along X: a shell of rock round a rough, arched bore. Its floor is y = 0.
#include <solids.glsl>

uniform float run = 22.0;   // [4, 60] Metres
uniform float width = 4.8;  // [2, 8] Of the bore
uniform float wall = 2.0;   // [1, 4] To where the arch springs

float solid(vec3 p) {
    float radius = 0.5 * width;
    float bore = length(vec2(p.z, max(p.y - wall, 0.0))) - radius;
    float beds = noise3(p * vec3(0.15, 1.0, 0.15), 0.6, 1);
    bore -= 0.16 + 0.2 * fbm3(p, 1.7, 3, 0.55, 2) + 0.12 * beds;
    float height = wall + radius + 1.0;
    float block = box(p - vec3(0.0, 0.5 * height - 0.3, 0.0), vec3(run, height + 0.6, width + 2.0));
    return cut(block, max(bore, -p.y));
}
