// The light at a vertex, for what is too small or too faint to be lit pixel by pixel at `low`.
#include "shaders/render/ambient.glsl"
#include "shaders/render/lamps.glsl"
#include "shaders/render/shadow.glsl"

struct Glimpse {
    vec3 light;
    vec3 reflected;  // of all but the sky
    float skyVisibility;
    float sunlight;
};

Glimpse glimpseAt(vec3 position, vec3 normal) {
    vec4 air = airLight(position + normal * (2.0 * world.probeLift));
    vec3 light = air.rgb * (1.0 + 0.6 * normal.y * air.a);
    vec3 reflected = reflect(normalize(position - view.eye), normal);
    float open = ease(0.02, 0.7, air.a);
    Glimpse glimpse =
        Glimpse(light, light * (0.6 - 0.6 * open), open, sunlightAt(liftedOff(position, normal)));
    for (int index = 0; index < world.lightCount; ++index) {
        vec3 toLight;
        vec3 lamp = pointLight(lightAt(index), position, toLight);
        glimpse.light += lamp * saturate(dot(normal, toLight));
        float aim = saturate(dot(reflected, toLight));
        glimpse.reflected += lamp * (0.5 * square(square(square(aim))));
    }
    return glimpse;
}
