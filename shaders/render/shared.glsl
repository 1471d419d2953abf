// Read both as GLSL and as C++ (by runtime/engine/render/uniforms.hpp), so the two cannot disagree. Keep
// to what both languages have, and follow each vec3 with a float, as std140 lays them out.

// Texture units 0 to 3 hold a pass's own inputs.
const int kShadowUnit = 4;
const int kShadowDepthUnit = 5;
const int kCoverUnit = 6;
const int kAirUnit = 7;
const int kMirrorUnit = 8;
const int kPoseUnit = 9;
const int kSkyUnit = 10;
const int kEnvironmentUnit = 11;
const int kLightMeanUnit = 12;
const int kLightSlopeUnit = 13;
const int kLightWarmthUnit = 14;
const int kLightWallsUnit = 15;
const int kSceneDepthUnit = 16;
const int kGroundMaskUnit = 17;
const int kGroundMarkingsUnit = 18;
const int kGroundDetailUnit = 19;
const int kGroundSlopesUnit = 20;
const int kMorphUnit = 21;
const int kHorizonUnit = 22;
const int kFarShadowUnit = 23;
const int kTerrainMapsUnit = 24;
const int kTerrainRoadsUnit = 25;
const int kCoatColoursUnit = 26;
const int kCoatReliefsUnit = 27;

const int kViewBlock = 0;
const int kWorldBlock = 2;

// Depth is reversed, and the nearest twentieth of its range belongs to the first-person model.
const float kFirstPersonDepth = 0.95F;
const float kFirstPersonNear = 0.01F;  // metres
const float kSkyDistance = 4000.0F;    // metres

const float kRibWidth = 0.07F;  // metres: one face of a container's wall

// Leaves shade one another, so they lack some of the sheen that so smooth a mass would have.
const float kLeafShade = 0.25F;

const int kPointLightCount = 6;
const int kWaveCount = 11;
const int kMovingWaveCount = 4;
const int kShoreCount = 4;
const int kDropsPerInstance = 250;

// What the vertex shader does to a part, besides posing it.
const int kAnimationNone = 0;
const int kAnimationBirds = 1;
const int kAnimationBlink = 2;

// The fine marks on a material: Detail in common/cache/model/material.hpp.
const int kDetailScratches = 1;
const int kDetailLathe = 2;
const int kDetailStipple = 3;

// One camera: the eye, its mirror image, the sun, or the rain.
struct ViewUniforms {
    mat4 clipFromWorld;
    mat4 mirrorClipFromWorld;  // of the earlier picture, where that stands in for a mirror's
    vec3 eye;
    float pixelAngle;  // the metres that a pixel spans, one metre ahead
    vec3 right;
    float aspect;
    vec3 up;
    float lens;  // the tangent of half the vertical field of view
    vec3 forward;
    float firstPersonLens;
    vec4 nearness;  // dotted with (clip x, clip y, depth, 1), gives 1 / metres ahead
    vec2 size;      // pixels
    float isMirror;
    float hasMirror;
};

struct LightUniforms {
    vec3 position;
    float inverseRangeSquared;
    vec3 colour;
    float cosineCone;
    vec3 direction;
    float unused;
};

struct WorldUniforms {
    mat4 shadowFromWorld;  // to (u, v, depth)
    vec3 coverScale;       // the same for the rain, which looks straight down: from (x, z, y)
    float darkness;        // 0 by day and 1 at night
    vec3 coverOffset;
    float exposureStops;   // the recipe's, added to what is metered
    vec3 farShadowScale;   // from a place in the sun's map to one in its wider map
    float farShadowTexel;  // metres
    vec3 farShadowOffset;
    float cloud;
    vec3 shadowSpan;       // the metres that u, v and depth each cover
    float shadowTexel;     // metres
    vec3 sunDirection;     // toward the sun
    float time;            // seconds; starts again each hour
    vec3 sunColour;        // the radiance of a white wall that faces it
    float rain;
    vec3 roomMin;  // the indoor volume nearest to the eye
    float lightning;
    vec3 roomMax;
    float groundLevel;
    vec4 roomTurn;  // about its centre: the cosine and the sine of its yaw, and two zeros
    vec3 ambient;  // the sky's mean radiance
    float haze;    // extinction per metre at the ground
    vec3 lightningDirection;
    float indoorHaze;
    vec3 probeOrigin;  // of the irradiance volume
    float probesPerMetre;
    vec3 probeCounts;
    float probeLift;  // how far off a surface to read, to be clear of its own voxels
    vec4 openMean;    // the light beyond the volume, as light_maps.hpp describes it
    vec4 openSlope;
    vec3 openWarmth;
    float dullestGround;        // what is left of its reflection between the glitter
    vec2 groundOrigin;          // of its mask, in x and z
    float groundRepeats;        // of its mask, a metre
    float groundDetailRepeats;  // a metre
    vec2 wind;                  // metres a second
    float jointSpacing;         // metres; 0 for none
    int lightCount;
    vec3 unused;
    float gusts;  // the share by which the wind rises and falls
    LightUniforms lights[kPointLightCount];
};
