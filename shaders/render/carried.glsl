// llvmpipe loads a fragment shader's uniform once for each pixel, at the price of thirteen sums,
// while a flat varying is all but free. So with SOFTWARE, which the device defines for such a
// driver, a vertex shader may carry these across. The linker drops those that are not read.
#define EACH_CARRIED(DO)                                     \
    DO(mat4, view.mirrorClipFromWorld, carriedMirrorClip)    \
    DO(vec3, view.eye, carriedEye)                           \
    DO(float, view.pixelAngle, carriedPixelAngle)            \
    DO(vec3, view.right, carriedRight)                       \
    DO(float, view.aspect, carriedAspect)                    \
    DO(vec3, view.up, carriedUp)                             \
    DO(float, view.lens, carriedLens)                        \
    DO(vec3, view.forward, carriedForward)                   \
    DO(float, view.firstPersonLens, carriedFirstPersonLens)  \
    DO(vec4, view.nearness, carriedNearness)                 \
    DO(vec2, view.size, carriedSize)                         \
    DO(float, view.isMirror, carriedIsMirror)                \
    DO(float, view.hasMirror, carriedHasMirror)              \
    DO(mat4, world.shadowFromWorld, carriedShadow)           \
    DO(vec3, world.shadowSpan, carriedShadowSpan)            \
    DO(float, world.shadowTexel, carriedShadowTexel)         \
    DO(vec3, world.coverScale, carriedCoverScale)            \
    DO(vec3, world.coverOffset, carriedCoverOffset)          \
    DO(vec4, world.roomTurn, carriedRoomTurn)                \
    DO(vec3, world.sunDirection, carriedSunDirection)        \
    DO(float, world.time, carriedTime)                       \
    DO(vec3, world.sunColour, carriedSunColour)              \
    DO(float, world.rain, carriedRain)                       \
    DO(vec3, world.roomMin, carriedRoomMin)                  \
    DO(float, world.lightning, carriedLightning)             \
    DO(vec3, world.roomMax, carriedRoomMax)                  \
    DO(float, world.groundLevel, carriedGroundLevel)         \
    DO(vec3, world.ambient, carriedAmbient)                  \
    DO(float, world.haze, carriedHaze)                       \
    DO(vec3, world.lightningDirection, carriedLightningFrom) \
    DO(float, world.indoorHaze, carriedIndoorHaze)           \
    DO(vec3, world.probeOrigin, carriedProbeOrigin)          \
    DO(float, world.probesPerMetre, carriedProbesPerMetre)   \
    DO(vec3, world.probeCounts, carriedProbeCounts)          \
    DO(float, world.probeLift, carriedProbeLift)             \
    DO(vec4, world.openMean, carriedOpenMean)                \
    DO(vec4, world.openSlope, carriedOpenSlope)              \
    DO(vec3, world.openWarmth, carriedOpenWarmth)            \
    DO(vec2, world.groundOrigin, carriedGroundOrigin)        \
    DO(float, world.groundRepeats, carriedGroundRepeats)     \
    DO(float, world.groundDetailRepeats, carriedDetail)      \
    DO(float, world.jointSpacing, carriedJointSpacing)       \
    DO(float, world.dullestGround, carriedDullestGround)     \
    DO(vec3, world.farShadowScale, carriedFarShadowScale)    \
    DO(vec3, world.farShadowOffset, carriedFarShadowOffset)  \
    DO(float, world.farShadowTexel, carriedFarShadowTexel)   \
    DO(int, world.lightCount, carriedLightCount)

#ifdef SENDS
#define DECLARE(type, field, name) flat out type name;
#define SEND(type, field, name) name = field;
EACH_CARRIED(DECLARE)
void carry() { EACH_CARRIED(SEND) }
#else
#define DECLARE(type, field, name) flat in type name;
#define RECEIVE(type, field, name) field = name;
EACH_CARRIED(DECLARE)
void carry() {
    view = givenView;
    world = givenWorld;
    EACH_CARRIED(RECEIVE)
}
#endif
