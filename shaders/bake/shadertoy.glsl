// Shadertoy's inputs. A shader gets those that it uses and does not declare.

uniform float iTime = 0.0;        // Shadertoy's clock: the second at which to bake
uniform int iFrame = 0;           // Shadertoy's count of frames
uniform vec4 iMouse = vec4(0.0);  // Shadertoy's mouse, in texels

vec3 iResolution = vec3(bakeSize, 1.0);
const float iTimeDelta = 1.0 / 60.0;
const float iFrameRate = 60.0;
const float iSampleRate = 44100.0;
const float iChannelTime[4] = float[4](0.0, 0.0, 0.0, 0.0);
const vec4 iDate = vec4(2000.0, 0.0, 1.0, 0.0);

uniform sampler2D iChannel0;  // [data, flip] Shadertoy's first image
uniform sampler2D iChannel1;  // [data, flip] Shadertoy's second image
uniform sampler2D iChannel2;  // [data, flip] Shadertoy's third image
uniform sampler2D iChannel3;  // [data, flip] Shadertoy's fourth image
