// The level's wind, which plants, cloth and rain all follow. Every rate is a whole number of
// hundredths of a turn a second, so that nothing jumps when world.time starts again.
#include "shaders/render/frame.glsl"

// Gusts are three waves that run downwind, each a little askew.
const vec3 kGustRates = vec3(0.07, 0.17, 0.31);  // turns a second
const vec3 kGustShares = vec3(0.5, 0.32, 0.18);
const vec3 kGustLengths = vec3(75.0, 29.0, 13.0);  // metres
const vec3 kGustSkews = vec3(0.2, -0.45, 0.6);
const float kFreshBreeze = 8.0;  // metres a second

vec2 downwind() { return world.wind * inversesqrt(max(dot(world.wind, world.wind), 1e-8)); }

vec3 gustPhases(vec2 place) {
    vec2 along = downwind();
    vec3 travelled = dot(place, along) + kGustSkews * dot(place, vec2(-along.y, along.x));
    return kTau * fract(world.time * kGustRates - travelled * (1.0 / kGustLengths));
}

// Metres a second.
float windSpeedAt(vec2 place) {
    return length(world.wind) * (1.0 + world.gusts * dot(sin(gustPhases(place)), kGustShares));
}

// How far the gusts have carried what drifts here ahead of the steady wind: their integral.
vec2 gustDriftAt(vec2 place) {
    return world.wind *
           (-world.gusts * dot(cos(gustPhases(place)), kGustShares / (kTau * kGustRates)));
}

// From 0 to 1, and another for each copy of a mesh.
float luckAt(vec3 root) {
    return fract(dot(fract(root * vec3(7.31, 3.77, 5.93)), vec3(5.3, 1.7, 9.1)));
}

// Moves a vertex that a fresh breeze moves by `reach` metres. Apart from that it depends on the
// place alone, so parts that meet stay together. kSwayRoom in assets/mesh.cpp bounds it.
void sway(inout vec3 position, inout vec3 normal, vec3 root, float reach, float period,
          float flutter) {
    float luck = luckAt(root);
    float breeze = windSpeedAt(position.xz) * (1.0 / kFreshBreeze);
    reach *= 1.5 * breeze / (0.5 + breeze);
    vec3 along = vec3(downwind().x, 0.0, downwind().y);
    vec3 across = vec3(-along.z, 0.0, along.x);
    vec3 arm = position - root;

    // It rocks as a whole, and its boughs each in their own time.
    vec4 rates = floor(vec4(1.0, 0.73, 1.9, 5.0) * ((85.0 + 30.0 * luck) / period) + 1.0) * 0.01;
    vec4 lags = vec4(dot(arm, along) * 0.15, dot(arm, across) * 0.2, dot(arm, vec3(0.6, 0.4, 0.5)),
                     dot(arm, along * 1.3 + across * 0.7) + 0.4 * arm.y);
    lags.xyz /= period;
    vec4 phases = kTau * fract(world.time * rates + luck * vec4(1.0, 3.0, 7.0, 11.0) - lags);
    vec4 waves = sin(phases);
    vec3 offset = (along * (0.6 + 0.28 * waves.x + 0.12 * waves.z) + across * (0.2 * waves.y) +
                   vec3(0.0, 0.1 * waves.z, 0.0)) *
                  (reach * (1.0 - 0.6 * flutter * flutter));
    // It bends rather than stretches.
    offset.y -= 0.5 * dot(offset, offset) / max(length(arm), 2.0 * reach + 1e-3);

    // Ripples run downwind, and tilt the surface as they pass.
    vec3 ripple = (across + 0.5 * along + vec3(0.0, 0.3, 0.0)) * (0.4 * flutter * reach);
    vec3 slope = (along * 1.3 + across * 0.7 + vec3(0.0, 0.4, 0.0)) * (kTau * cos(phases.w));
    position += offset + ripple * waves.w;
    normal = unitOrZero(normal + (slope - normal * dot(slope, normal)) * dot(ripple, normal));
}
