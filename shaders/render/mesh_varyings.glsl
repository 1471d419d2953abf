// The includer defines VARYING as `out` or `in`.
VARYING vec3 fromEye;
VARYING vec3 smoothNormal;
VARYING vec2 mapUv;
VARYING vec4 baseFactor;  // multiplies the albedo's rgb; a is opacity
VARYING vec3 maskFactor;  // multiplies the albedo's alpha
flat VARYING vec4 finish;  // layer, roughness, metalness, normal strength
flat VARYING vec3 emission;
flat VARYING vec3 weather;  // variation, wetness, porosity
#ifdef SOLID
flat VARYING uvec2 traits;
flat VARYING vec3 glowing;  // what its emission adds to the albedo
#endif
#ifdef POSED
VARYING vec4 modelPosition;  // w: repeats a metre
#if defined(LEAN) && !defined(DEFORMED)
#define ONE_PROJECTION
flat VARYING vec3 modelNormal;
#else
VARYING vec3 modelNormal;
#endif
flat VARYING vec4 state;  // flash, scorch, a tile's aspect if triplanar, whether in hand
flat VARYING int detail;
#endif
