// The waves of common/cache/level/waves.hpp: each is (wave number in x and z, amplitude, phase).
#include "shaders/render/shared.glsl"

uniform vec4 waves[kWaveCount];

vec3 waveDisplacement(vec2 place) {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < kMovingWaveCount; ++index) {
        vec4 wave = waves[index];
        float angle = dot(wave.xy, place) + wave.w;
        vec2 sway = normalize(wave.xy) * cos(angle);
        sum += wave.z * vec3(sway.x, sin(angle), sway.y);
    }
    return sum;
}
