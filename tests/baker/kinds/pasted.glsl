// Functions in the styles that people paste, with every habit that once failed to bake.
#version 300 es
#extension GL_OES_standard_derivatives : enable
#ifdef GL_ES
precision mediump float;
#endif
precision highp int;

#define PI acos(-1.)
#define TAU (2. * PI)
#define R iResolution
#define t iTime
#define surface 0.001
#define texel 3
#define S smoothstep
#define rot(a) mat2(cos(a + vec4(0, 11, 33, 0)))
#define turn rot
#define rep(i, n) for (int i = min(iFrame, 0); i < n; i++)
#define HASH(N) float hash##N(vec##N p) { return fract(sin(dot(p, vec##N(12.9, 78.2 SEED##N))) * 43758.5); }
#define SEED2
#define SEED3 , 37.7
#define square(x) ((x) * (x))

#include <wear.glsl>
#include <layers.glsl>

HASH(2)
HASH(3)

const float kTurn = TAU;
const vec3 light = normalize(vec3(.5, .8, -.4));
const mat2 m2 = mat2(.8, -.6, .6, .8);
const mat3 m = mat3(0., .8, .6, -.8, .36, -.48, -.6, -.48, .64), back = transpose(m);
const mat3 twice = m * m;
const int kWaves = max(2, 3);
const highp float weights[] = float[](.5, .3, .2);
float glow;
vec2 gusts[kWaves];

struct Surface { mediump float away; vec3 grain; mat3 frame; };
struct Block { float filter, sample; } block;

float saturate(float x) { return clamp(x, 0., 1.); }
vec3 saturate(vec3 x) { return clamp(x, 0., 1.); }
float max(float a, float b, float c) { return max(a, max(b, c)); }
vec3 pow(vec3 x, float y) { return pow(x, vec3(y)); }
float round(float x) { return floor(x + .5); }
float hash(float n) { return fract(sin(n) * 1e4); }

vec2 hash(vec2 p) {
    p *= mat2(127.1, 311.7, 269.5, 183.3);
    return -1. + 2. * fract(sin(p) * 43758.5453123);
}

uvec3 scramble(uvec3 v) {
    v = v * 1664525U + 1013904223U;
    v.x += v.y * v.z, v ^= v >> 16U, v.yz += v.zx * v.xy;
    return v;
}

float noise(in vec3 x) {
    precision lowp float;
    vec3 i = floor(x), f = fract(x);
    f *= f * (3. - 2. * f);
    const vec2 e = vec2(0, 1);
    vec4 low = vec4(hash3(i), hash3(i + e.yxx), hash3(i + e.xyx), hash3(i + e.yyx));
    vec4 high = vec4(hash3(i + e.xxy), hash3(i + e.yxy), hash3(i + e.xyy), hash3(i + 1.));
    low = mix(low, high, f.z);
    low.xy = mix(low.xy, low.zw, f.y);
    return mix(low.x, low.y, f.x);
}

float simplex(vec2 p) {
    const float skew = (sqrt(3.) - 1.) / 2., unskew = (3. - sqrt(3.)) / 6.;
    vec2 i = floor(p + (p.x + p.y) * skew), a = p - i + (i.x + i.y) * unskew;
    vec2 o = a.x > a.y ? vec2(1, 0) : vec2(0, 1);
    mat3x2 to = mat3x2(a, a - o + unskew, a - 1. + 2. * unskew);
    vec3 h = max(.5 - vec2(1) * matrixCompMult(to, to), 0.);
    return 70. * dot(pow(h, 4.), vec3(dot(to[0], hash(i)), dot(to[1], hash(i + o)), dot(to[2], hash(i + 1.))));
}

float voronoi(vec2 input, out vec2 output) {
    float distance = 8.;
    for (int k; k < 9; k++) {
        vec2 cell = floor(input) + vec2(k % 3, k / 3) - 1.;
        vec3 random = vec3(scramble(uvec3(ivec2(cell) + 99, 7))) / float(0xffffffffU);
        float length = pow(cell.x + random.x - input.x, 2.) + pow(cell.y + random.y - input.y, 2.);
        if (length < distance) distance = length, output = cell;
    }
    return sqrt(distance);
}

float fbm(vec3 p) {
    float sum;
    rep(i, weights.length()) {
        sum += weights[i] * noise(p);
        p = i == 1 ? twice * p * 2.02 : 2.03 * p * back;
        p.xz *= m2;
    }
    return sum;
}

mat3 lookAt(vec3 eye, vec3 target) {
    vec3 w = normalize(target - eye), u = normalize(cross(vec3(0, 1, 0), w));
    return mat3(u, cross(w, u), w);
}

Surface map(vec3 p) {
    Surface hit;
    hit.frame = lookAt(light, vec3(0));
    mat4 place = mat4(hit.frame);
    place[3].x = .1;
    p = (inverse(place) * vec4(p, 1)).xyz;
    p.xy *= turn(t + .3);
    p *= hit.frame;
    hit.grain = p;
    hit.away = max(abs(p.x), abs(p.y), abs(p.z)) * .5 + length(p) * .5 - .8;
    glow += exp(-9. * square(hit.away)) / 60.;
    return hit;
}

vec3 render(vec2 U) {
    vec2 uv = (2. * U - R.xy) / R.y, cell;
    vec3 eye = vec3(0, 1, -2.5), ray = lookAt(eye, vec3(0)) * normalize(vec3(uv, 1.6));
    Surface hit;
    float gone = 0., i = 0.;
    for (; i++ < 24. && gone < 6.; gone += hit.away) hit = map(eye + ray * gone);
    rep(k, kWaves) gusts[k] = vec2(hash(float(k)), hash2(vec2(k)));
    block.filter = voronoi(4. * uv + gusts[2], cell);
    block.sample = S(-1., 1., (block.filter - .4) / max(fwidth(block.filter), 1e-4));
    vec3 sky = mix(.5 + .4 * cos(kTurn * hash2(cell) + vec3(0, 2, 4)), vec3(.2), block.sample);
    sky += .1 * simplex(9. * uv) * saturate(noise(uv, .2, texel)) + round(uv).x * round(uv.y) / 9.;
    vec3 stone = tanh(2. * fbm(4. * hit.grain) * vec3(1, .7, .4));
    return saturate(hit.away < 10. * surface ? stone : sky) + glow;
}

void mainImage(out vec4 O, vec2 U) {
    O.rgb += render(gl_FragCoord.xy);
#ifdef EVERY_BIT
    O.rgb = vec3(scramble(scramble(floatBitsToUint(O.rgb))) >> 24U) / 255.;
#endif
}
