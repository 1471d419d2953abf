// Scales the picture to the window: FXAA (Lottes's short form), sharpening, grain and dither.
#include "shaders/render/frame.glsl"
#include "shaders/render/noise.glsl"

layout(binding = 0) uniform sampler2D picture;
uniform float brightness;
uniform float edgeSmoothing;  // less is needed after MSAA

in vec2 uv;
layout(location = 0) out vec4 outColour;

const float kLongestBlur = 2.5;  // pixels
const float kSharpening = 0.55;
const float kGrain = 0.011;

vec4 tap(vec2 pixels) { return textureLod(picture, uv + pixels / view.size, 0.0); }

void main() {
    vec4 middle = tap(vec2(0.0));
    vec4 corners = vec4(tap(vec2(-0.5, -0.5)).a, tap(vec2(0.5, -0.5)).a, tap(vec2(-0.5, 0.5)).a,
                        tap(vec2(0.5, 0.5)).a);
    float darkest = min(middle.a, min(min(corners.x, corners.y), min(corners.z, corners.w)));
    float brightest = max(middle.a, max(max(corners.x, corners.y), max(corners.z, corners.w)));
    float edge = ramp(0.05, 0.1, (brightest - darkest) / (0.45 + brightest));

    vec2 along = vec2(dot(corners, vec4(-1, -1, 1, 1)), dot(corners, vec4(1, -1, 1, -1)));
    along /= min(abs(along.x), abs(along.y)) + 0.02;
    along = clamp(along, -kLongestBlur, kLongestBlur) * 0.3;
    vec3 smoothed = (tap(along).rgb + tap(-along).rgb) * 0.5;

    // Edges are smoothed, and the texture between them sharpened.
    float detail = middle.a - dot(corners, vec4(0.25));
    vec3 sharpened = middle.rgb + clamp(detail * kSharpening, -0.03, 0.03);
    vec3 colour = mix(sharpened, smoothed, edge * edgeSmoothing) * brightness;

    // The sum of two even numbers is triangular, which dithers without a pattern.
    vec4 noise = randomOf(ivec2(gl_FragCoord.xy) + int(fract(world.time) * 24.0) * ivec2(419, 977));
    float grain = kGrain * brightness * middle.a * (1.0 - middle.a) * 4.0;
    outColour = vec4(colour + (noise.x - noise.y) * (grain + 0.5 / 255.0), 1.0);
}
