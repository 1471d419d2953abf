// The includer defines VARYING as `out` or `in`.
VARYING vec3 fromEye;
VARYING vec3 smoothNormal;
VARYING vec3 tangent;
VARYING vec3 bitangent;
VARYING vec2 mapUv;
VARYING vec4 baseFactor;
flat VARYING vec4 finish;  // layer, roughness, metalness, normal strength
flat VARYING vec3 emission;
flat VARYING float breadth;
flat VARYING vec3 extras;  // alpha cutoff, occlusion strength, whether it is drawn inside out
