// The ground's baked mask; common/cache/level/ground_map.hpp says what it holds.
#include "shaders/render/frame.glsl"

layout(binding = kGroundMaskUnit) uniform sampler2D groundMask;

const float kWaterDepthRange = 0.08;  // metres, over the mask's red channel

vec2 groundUv(vec2 place) { return (place - world.groundOrigin) * world.groundRepeats; }

// In metres; negative above the waterline.
float waterDepth(vec4 mask) { return (0.5 - mask.r) * kWaterDepthRange; }
