// Each shape gives premultiplied light, and in alpha how much it hides.
#include "shaders/render/glow_shared.glsl"
#include "shaders/render/noise.glsl"
#include "shaders/render/scene_depth.glsl"

in vec3 local;
in vec3 offAxis;
flat in vec4 colourAndPhase;
flat in int kind;
layout(location = 0) out vec4 outRadiance;

// Radians off the barrel's axis.
const float kDotRadius = 0.0026;
const float kRingRadius = 0.024;
const float kRingWidth = 0.0009;
const vec3 kLensCoating = vec3(0.008, 0.022, 0.03);
const float kStarPoints = 7.0;
const float kBlades = 3.0;

// Thin fire is red, and thick fire white.
vec4 fire(vec3 colour, float density) {
    vec3 heat = mix(vec3(0.8, 0.4, 0.2), vec3(1.0, 1.3, 2.0), saturate(density));
    return vec4(colour * density * heat, 0.0);
}

// Points of uneven length round a hot core.
vec4 star(vec2 point, vec3 colour, float seed) {
    float around = fract(atan(point.y, point.x) / kTau + seed) * kStarPoints;
    float reach = mix(0.45, 1.0, randomOf(ivec2(around, seed * 4096.0)).x);
    float spike = 1.0 - abs(2.0 * fract(around) - 1.0);
    float rim = mix(0.24, reach, spike * spike * spike);
    float ragged = 0.55 + 0.9 * valueNoise(point * 7.0 + seed * 91.0);
    float radius = length(point);
    float haze = 0.12 * square(square(saturate(1.0 - radius)));
    return fire(colour, square(saturate(1.0 - radius / rim)) * ragged + haze);
}

// A tongue from y = -1 to 1, which swells and then frays.
vec4 flame(vec2 point, vec3 colour, float seed) {
    float along = 0.5 + 0.5 * point.y;
    float billow = valueNoise(vec2(point.x * 3.0, along * 5.0) + seed * 57.0);
    float width = 2.5 * sqrt(max(along, 0.0)) * (1.0 - along);
    return fire(colour, square(saturate(width * (0.45 + 0.55 * billow) - abs(point.x))) * 1.6);
}

vec4 reticle(vec2 point, vec3 colour) {
    vec2 angle = offAxis.xy / max(offAxis.z, 1e-4);
    float off = length(angle);
    float pixel = 2.0 * view.firstPersonLens / view.size.y;
    float spot = saturate((max(kDotRadius, 1.7 * pixel) - off) / pixel + 0.5);
    float gaps = ramp(0.003, 0.003 + pixel, min(abs(angle.x), abs(angle.y)));
    float ringWidth = max(kRingWidth, 0.8 * pixel);
    float ring = saturate((ringWidth - abs(off - kRingRadius)) / pixel + 0.5) * gaps;
    float rim = square(dot(point, point));
    vec3 coating = kLensCoating * luminance(world.ambient) * (0.6 + 3.0 * rim + point.y * 0.5);
    float hidden = max(0.2 + 0.3 * rim, max(spot, ring));
    return vec4(coating + colour * (spot + 0.55 * ring), hidden) * step(rim, 1.0);
}

// Before an attack a ring closes on the eye, and a streak grows across it.
vec4 eye(vec2 point, vec3 colour, float warning) {
    float radius = length(point);
    float window = saturate(1.0 - radius);
    float core = exp(-square(radius / (warning > 0.0 ? 0.11 : 0.19)));
    float halo = 1.8 * core + 0.3 * square(square(window));
    float streak = (0.25 + 2.0 * warning) * square(window) * exp(-square(point.y / 0.028));
    float ring = saturate(warning * 6.0) * exp(-square((radius - 0.75 * (1.0 - warning)) / 0.014));
    // It hides what is behind it, or its colour would be lost against the sun.
    float hidden = saturate(1.6 * core + square(square(window))) * saturate(largest(colour));
    return vec4(colour * (halo + streak + 0.22 * ring), hidden);
}

// Each blade drags a fading smear behind it, and its painted tip draws a ring.
vec4 rotor(vec2 point, float opacity, float skyLight, float angle) {
    float radius = length(point);
    float around = atan(point.y, point.x) + angle;
    float smear = square(0.5 + 0.5 * sin(kBlades * around + 2.0 * radius));
    float tip = ease(0.82, 0.86, radius);
    float cover = opacity * ramp(1.0, 0.96, radius) * (0.55 - 0.28 * radius + 0.3 * smear);
    return vec4(vec3(skyLight * (0.08 + 0.25 * smear + 0.5 * tip)), 1.0) * cover;
}

vec4 beam(vec2 point, vec3 colour) {
    float along = 0.5 + 0.5 * point.y;
    float rays = 0.75 + 0.5 * valueNoise(vec2(point.x * 5.0, along * 2.0 - world.time * 1.5));
    float clear = saturate(sceneDistance(ivec2(gl_FragCoord.xy)) - 1.0 / gl_FragCoord.w);
    float near = ramp(0.5, 3.0, 1.0 / gl_FragCoord.w);
    float thinning = (1.0 - along) / (0.05 + along);
    float density = 0.035 * square(saturate(1.0 - point.x * point.x)) * thinning;
    return vec4(colour * (density * rays * clear * near), 0.0);
}

void main() {
    vec2 point = vec2(local.x / local.z, local.y);
    vec3 colour = colourAndPhase.rgb;
    float phase = colourAndPhase.a;
    if (kind == kGlowStar) {
        outRadiance = star(point, colour, phase);
    } else if (kind == kGlowFlame) {
        outRadiance = flame(point, colour, phase);
    } else if (kind == kGlowReticle) {
        outRadiance = reticle(point, colour);
    } else if (kind == kGlowEye) {
        outRadiance = eye(point, colour, phase);
    } else if (kind == kGlowRotor) {
        outRadiance = rotor(point, colour.x, colour.y, phase);
    } else {
        outRadiance = beam(point, colour);
    }
}
