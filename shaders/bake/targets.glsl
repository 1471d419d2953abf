// The main function of every baked shader. It follows the rewritten text and is not itself
// rewritten. TARGETS is the number of outputs; UNORM chooses 16-bit fractions over floats' bits;
// DERIVATIVES asks for the passes of derivatives.glsl.

layout(location = 0) out uint salt_status;
layout(location = 1) out uvec4 salt_targets[TARGETS];

uniform int salt_top;
uniform uint salt_probeTurns = 2u;

const uint salt_kUnfinished = 0u;
const uint salt_kFinished = 1u;
const uint salt_kNotANumber = 2u;
const uint salt_kOutOfSlots = 3u;
const uint salt_kFirstLoop = 4u;
const uint salt_kInfinityBits = 0x7F800000u;
const uint salt_kLeastNormalBits = 0x00800000u;

// llvmpipe shares one budget of turns between neighbouring texels, so it can run out before ours
// does. From then on every loop stops after one turn, which this one would show.
bool salt_loopsStillTurn() {
    uint trail = 0u;
    for (uint turn = 0u; turn < salt_probeTurns; ++turn) {
        trail = trail * 2u + 1u;
    }
    return trail == 3u;
}

void main() {
    precise vec4 values[TARGETS];
    ivec2 texel = ivec2(gl_FragCoord.xy) + ivec2(0, salt_top);
#if DERIVATIVES
    for (salt_pass = 0; salt_pass < 3; ++salt_pass) {
        ivec2 texel = texel + ivec2(salt_pass == 0, salt_pass == 1);
        salt_restart();
#endif
        for (int target = 0; target < TARGETS; ++target) {
            values[target] = vec4(0.0);
        }
        salt_fragCoord = vec4(vec2(texel) + 0.5, 0.5, 1.0);
        bakeTexel(texel, values);
#if DERIVATIVES
    }
#endif

    bool finite = true;
    for (int target = 0; target < TARGETS; ++target) {
        uvec4 bits = floatBitsToUint(values[target]);
        uvec4 magnitude = bits & 0x7FFFFFFFu;
        finite = finite && all(lessThan(magnitude, uvec4(salt_kInfinityBits)));
#if UNORM
        precise vec4 scaled = clamp(values[target], 0.0, 1.0) * 65535.0 + 0.5;
        salt_targets[target] = uvec4(ivec4(scaled));
#else
        bvec4 vanishing = lessThan(magnitude, uvec4(salt_kLeastNormalBits));
        salt_targets[target] = mix(bits, uvec4(0u), vanishing);
#endif
    }
    salt_status = finite ? salt_kFinished : salt_kNotANumber;
#if DERIVATIVES
    salt_status = salt_outOfSlots ? salt_kOutOfSlots : salt_status;
#endif
    if (!salt_loopsStillTurn()) {
        salt_status = salt_kUnfinished;
    }
    if (salt_turns > salt_kMostTurns) {
        salt_status = salt_kFirstLoop + salt_lastLoop;
    }
}
