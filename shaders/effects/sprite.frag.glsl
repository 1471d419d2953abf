#include "shaders/effects/effects.glsl"
#include "shaders/render/scene_depth.glsl"

layout(binding = 0) uniform sampler2D atlas;
uniform bool isLit;

in vec2 local;
in vec2 uv;
in float opacity;
in vec3 fill;
flat in vec3 sun;
flat in vec3 toSun;
flat in vec3 toSky;
flat in vec3 shape;
layout(location = 0) out vec4 outRadiance;

const float kWrap = 0.5;  // how far round a puff the sunlight creeps

// The atlas holds a normal, a thickness and a density.
vec3 smokeRadiance(vec4 puff) {
    vec3 ball = vec3(local, sqrt(max(1.0 - dot(local, local), 0.05)));
    vec3 normal = normalize(ball + vec3(puff.xy * 4.0 - 2.0, 0.2));
    float wrapped = saturate((dot(normal, toSun) + kWrap) / (1.0 + kWrap));
    // Against the sun, thin edges shine.
    float forward = square(square(saturate(-toSun.z))) * square(1.0 - puff.z);
    // A flame dies from its thin parts inward, and leaves glowing pockets in the soot.
    float core = 0.55 * puff.z + 0.45 * puff.a;
    float heat = saturate(1.25 * shape.y + 0.75 * core - 0.8) * ramp(0.0, 0.1, shape.y);
    return fill * (0.85 + 0.35 * dot(normal, toSky)) + sun * (0.4 * wrapped + 0.5 * forward) +
           incandescence(heat) * shape.z;
}

void main() {
    vec4 texel = texture(atlas, uv);
    float gap = sceneDistance(ivec2(gl_FragCoord.xy)) - 1.0 / gl_FragCoord.w;
    // Overlapping billows thicken, so an opacity above 1 fills a puff out to its edge.
    float coverage = min(texel.a * opacity, 1.0) * saturate(gap / shape.x);
    outRadiance = (isLit ? vec4(smokeRadiance(texel), 1.0) : vec4(fill, 0.0)) * coverage;
}
