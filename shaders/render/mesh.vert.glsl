#ifdef GROUND
#define SENDS
#endif
#include "shaders/render/mesh_vertex.glsl"
#if defined(PLANT) || (defined(GLASS) && defined(LEAN))
#include "shaders/render/shadow.glsl"
#endif
#if defined(GLASS) && defined(LEAN)
#include "shaders/render/glimpse.glsl"
out Glimpse glimpse;
#endif
#if defined(SOLID) || defined(PLANT)
#include "shaders/render/surface_buffer.glsl"
#endif
#define VARYING out
#include "shaders/render/mesh_varyings.glsl"

#ifdef PLANT
#include "shaders/render/plant_vertex.glsl"
#else
float brightening() { return vertexPaint.a; }
#endif

const float kPaintBrightening = 3.0;
// Decals are drawn this share of their distance nearer, which no depth precision undoes.
const float kDecalPull = 0.0012;

vec3 linearFromSrgb(vec3 c) { return c * (c * (c * 0.305306 + 0.682171) + 0.012523); }

#ifdef ANIMATED

const vec2 kOrbitRadii = vec2(9.0, 30.0);  // metres
const float kFlightSpeed = 7.0;            // metres a second
const float kRoostSpacing = 4.0;           // metres
const float kWingBeats = 2.6;              // a second
const float kFarLightRadius = 0.25;        // metres, as modelled

// A bird is modelled at the centre of its orbit, heading along +X; uv is (chance, metres along the
// wing). Turning it about itself needs its own origin, which is on a grid of kRoostSpacing.
vec3 circling(vec3 position, inout vec3 normal, float time) {
    float chance = vertexUv.x;
    float radius = mix(kOrbitRadii.x, kOrbitRadii.y, fract(chance * 7.3));
    float angle = time * kFlightSpeed / radius + chance * kTau;
    float gliding = ease(-0.2, 0.3, sin(time * 0.4 + chance * 31.0));
    float flap = mix(sin((time * kWingBeats + chance) * kTau), 0.25, gliding);
    vec3 roost = round(position / kRoostSpacing) * kRoostSpacing;
    vec3 body = position - roost;
    body.y += 0.55 * flap * vertexUv.y - 0.3 * body.z + 1.5 * sin(angle * 2.0);
    body.z -= radius;
    body.xz = turning(angle) * body.xz;
    normal.xz = turning(angle) * normal.xz;
    return roost + body;
}

// A far light's uv is (period, phase + the whole percent of the period that it is on). It grows
// to stay a pixel wide, and dims to match.
vec3 blinking(vec3 position, inout vec3 light, float time, float pixelWidth) {
    float duty = floor(vertexUv.y) * 0.01;
    bool on = vertexUv.x <= 0.0 || fract(time / vertexUv.x + vertexUv.y) < duty;
    float radius = max(kFarLightRadius, 1.1 * pixelWidth);
    light *= on ? kFarLightRadius / radius : 0.0;
    return position + vertexNormal * ((on ? radius : 0.0) - kFarLightRadius);
}

#endif

void main() {
    carry();
    vec3 position = vertexPosition;
    smoothNormal = vertexNormal;
    vec3 shade = vertexColour.rgb * (1.0 + kPaintBrightening * brightening());
    vec3 paint = linearFromSrgb(vertexPaint.rgb);
    vec3 tint = drawTint.rgb * paint;

    mapUv = mapCoordinates();
    baseFactor = vec4(shade * mix(vec3(1.0), tint, drawTint.w), vertexColour.a);
    maskFactor = shade * tint * drawSurface.w;
    finish = drawFinish;
    emission = drawEmission.rgb * shade * paint;
    weather = drawSurface.xyz;
#ifdef SOLID
    // What materialSurface would work out for each pixel.
    Surface surface = plainSurface(vec3(0.0), smoothNormal);
    surface.variation = weather.x;
    surface.wetness = weather.y;
    surface.porosity = weather.z;
    surface.emission = largest(emission);
    surface.breadth = drawPose.z;
    traits = packTraits(surface);
    float share = saturate(surface.emission * 2.0);
    glowing = emission * (share / max(surface.emission, 1e-4));
    baseFactor.rgb *= 1.0 - share;
    maskFactor *= 1.0 - share;
#endif

#ifdef POSED
    modelPosition = vec4(position, drawEmission.w);
    modelNormal = vertexNormal;
    state = drawState;
    detail = int(drawPose.z);
#ifdef ANIMATED
    // Read before the branches, within which llvmpipe loads a uniform once for each vertex.
    float time = world.time;
    float pixelWidth = distance(position, view.eye) * view.pixelAngle;
    if (int(drawPose.y) == kAnimationBirds) {
        position = circling(position, smoothNormal, time);
    } else if (int(drawPose.y) == kAnimationBlink) {
        position = blinking(position, emission, time, pixelWidth);
    }
#endif
#endif
    morph(position, smoothNormal);
    mat4x3 pose = vertexPose();
    position = pose * vec4(position, 1.0);
    smoothNormal = turnedNormal(mat3(pose), smoothNormal);
#ifdef PLANT
    growPlant(position, smoothNormal, baseFactor, pose);
#endif
#ifdef POSED
#ifdef DECAL
    position = mix(position, view.eye, kDecalPull);
#endif
    gl_Position = clipOf(position, drawState.w > 0.0);
#else
    gl_Position = view.clipFromWorld * vec4(position, 1.0);
#endif
    fromEye = position - view.eye;
#if defined(GLASS) && defined(LEAN)
    glimpse = glimpseAt(position, unitOrZero(faceforward(smoothNormal, fromEye, smoothNormal)));
#endif
}
