// Streaks and splashes, each one triangle whose place follows from its number and the time. They
// come in instances of kDropsPerInstance, as a software driver pays dearly for each instance.
#include "shaders/render/fog.glsl"
#include "shaders/render/ground.glsl"
#include "shaders/render/lamps.glsl"
#include "shaders/render/noise.glsl"
#include "shaders/render/shadow.glsl"
#include "shaders/render/wind.glsl"

uniform int streakCount;  // the drops after these are splashes

out vec2 local;
flat out vec4 colour;  // not premultiplied
flat out float splashChance;
flat out float splashAge;  // negative for a streak

const float kFallSpeed = 8.5;      // metres a second
const float kShutter = 1.0 / 28.0;  // seconds
const float kDropWidth = 0.0028;   // metres
// Half of the streaks fill a small box round the eye and half a large one.
const vec3 kNearBox = vec3(11.0, 8.0, 11.0);
const vec3 kFarBox = vec3(34.0, 20.0, 34.0);
const float kSplashReach = 9.0;  // metres
const float kSplashLife = 0.28;  // seconds
const float kSplashSize = 0.05;  // metres

vec3 wrappedRound(vec3 centre, vec3 position, vec3 box) {
    return centre + (fract((position - centre) / box) - 0.5) * box;
}

// A drop is a lens that shows the whole sky, and flashes when the sun or a lamp is behind it.
vec3 dropRadiance(vec3 position) {
    vec3 direction = normalize(position - view.eye);
    return world.ambient * (1.5 + 6.0 * world.lightning) + lampLight(position) +
           world.sunColour * (0.6 * phaseTowardSun(direction) * sunlightAt(position));
}

void main() {
    int drop = gl_InstanceID * kDropsPerInstance + gl_VertexID / 3;
    int corner = gl_VertexID % 3;
    bool isSplash = drop >= streakCount;
    vec4 chance = randomOf(drop);

    vec3 box = drop % 2 == 0 ? kNearBox : kFarBox;
    vec3 velocity =
        vec3(world.wind.x * 0.55, -kFallSpeed, world.wind.y * 0.55) * (0.8 + 0.4 * chance.w);
    vec3 centre = view.eye + view.forward * (0.3 * box.x);
    vec3 position = chance.xyz * box + velocity * world.time;
    float clock = world.time / kSplashLife + chance.w;
    if (isSplash) {
        chance = randomOf(drop + int(clock) * 16411);
        box = vec3(2.0 * kSplashReach);
        position = chance.xyz * box;
    }
    position = wrappedRound(centre, position, box);
    if (!isSplash) {
        velocity.xz *= windSpeedAt(position.xz) / max(length(world.wind), 1e-4);
        position.xz += 0.55 * gustDriftAt(position.xz);
    }
    float cover = coverHeight(position);
    position.y = isSplash ? cover : position.y;

    bool onGround = abs(cover - world.groundLevel) < 0.05;
    float depth = waterDepth(textureLod(groundMask, groundUv(position.xz), 0.0));
    float splashing = onGround && depth > 0.0 ? 1.0 : 0.25;
    bool shown = isSplash ? chance.w < splashing : position.y > cover;

    vec3 toEye = view.eye - position;
    float range = length(toEye);
    vec3 along = isSplash ? vec3(0.0, kSplashSize * (0.6 + chance.y), 0.0) : -velocity * kShutter;
    // Never thinner than a pixel: fainter instead.
    float trueWidth = isSplash ? kSplashSize * 2.0 : kDropWidth;
    float width = max(trueWidth, 3.2 * range * view.pixelAngle);
    vec3 across = normalize(cross(along, toEye) + 1e-6) * width;

    float opacity = sqrt(trueWidth / width) * ramp(0.4, 1.2, range) *
                    (isSplash ? 0.2 : 0.07 + 0.19 * square(chance.x));
    colour = vec4(dropRadiance(position + along), opacity);
    splashChance = chance.z;
    splashAge = isSplash ? fract(clock) : -1.0;
    // A streak tapers upward, and a splash downward.
    local =
        vec2(corner == 2 ? 0.0 : float(corner) * 2.0 - 1.0, (corner == 2) != isSplash ? 1.0 : 0.0);
    position += across * (0.5 * local.x) + along * local.y;
    gl_Position = shown ? view.clipFromWorld * vec4(position, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
