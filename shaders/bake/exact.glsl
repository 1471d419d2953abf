// Exact counterparts of GLSL's loosely specified built-ins, made of + - * /, sqrt, floor and
// integer operations. The rewrite sends a call of `name` to `salt_name` wherever that is defined
// here, or in a supplement (supplements.hpp). Calls in these files are not redirected.

uniform uint bakeSeed;
uniform vec2 bakeSize;

float salt_mark = 1.0;  // the rewrite assigns it at the start of every function

#define __VERSION__ 450
vec4 salt_fragCoord;   // stands for gl_FragCoord
float salt_down = 1.0;  // how its y changes from one row to the next

// ---- Conditions and loops

const uint salt_kMostTurns = 30000u;
uint salt_turns = 0u;
uint salt_lastLoop = 0u;

// Being a parameter is what makes the arithmetic of a condition precise.
bool salt_condition(bool holds) { return holds; }

bool salt_loop(bool goesOn, uint loop) {
    salt_lastLoop = mix(salt_lastLoop, loop, salt_turns <= salt_kMostTurns);
    salt_turns += 1u;
    return all(bvec2(goesOn, salt_turns <= salt_kMostTurns));
}

// ---- Arithmetic, written once for each width

// min and max are the specification's own formulas, which settle what a NaN or -0 gives. Floats
// saturate on their way to an integer, and negative ones wrap on their way to an unsigned one.
#define SALT_ANY_WIDTH(F, I, U, B, LESS)                                                    \
    F salt_min(F x, F y) { return mix(x, y, LESS(y, x)); }                                  \
    F salt_max(F x, F y) { return mix(x, y, LESS(x, y)); }                                  \
    F salt_clamp(F x, F low, F high) { return salt_min(salt_max(x, low), high); }           \
    I salt_min(I x, I y) { return min(x, y); }                                              \
    I salt_max(I x, I y) { return max(x, y); }                                              \
    I salt_clamp(I x, I low, I high) { return min(max(x, low), high); }                     \
    U salt_min(U x, U y) { return min(x, y); }                                              \
    U salt_max(U x, U y) { return max(x, y); }                                              \
    U salt_clamp(U x, U low, U high) { return min(max(x, low), high); }                     \
    F salt_mix(F x, F y, F share) { return x * (1.0 - share) + y * share; }                 \
    F salt_mix(F x, F y, B second) { return mix(x, y, second); }                            \
    I salt_mix(I x, I y, B second) { return mix(x, y, second); }                            \
    U salt_mix(U x, U y, B second) { return mix(x, y, second); }                            \
    B salt_mix(B x, B y, B second) { return mix(x, y, second); }                            \
    F salt_smoothstep(F from, F to, F x) {                                                  \
        F t = salt_clamp((x - from) / (to - from), F(0.0), F(1.0));                         \
        return t * t * (3.0 - 2.0 * t);                                                     \
    }                                                                                       \
    F salt_fract(F x) { return x - floor(x); }                                              \
    F salt_mod(F x, F y) { return x - y * floor(x / y); }                                   \
    F salt_ceil(F x) { F down = floor(x); return down + F(LESS(down, x)); }                 \
    F salt_trunc(F x) { return mix(floor(x), salt_ceil(x), LESS(x, F(0.0))); }              \
    F salt_modf(F x, out F whole) { whole = salt_trunc(x); return x - whole; }              \
    F salt_round(F x) { F down = floor(x); return down + step(0.5, x - down); }             \
    F salt_roundEven(F x) {                                                                 \
        F up = salt_round(x);                                                               \
        return mix(2.0 * floor(0.5 * up), up, LESS(up - x, F(0.5)));                        \
    }                                                                                       \
    F salt_fma(F x, F y, F z) { return x * y + z; }                                         \
    F salt_inversesqrt(F x) { return 1.0 / sqrt(x); }                                       \
    F salt_radians(F x) { return x * 0.017453292; }                                         \
    F salt_degrees(F x) { return x * 57.29578; }                                            \
    I salt_int(F x) { return I(clamp(x, -2147483648.0, 2147483520.0)); }                    \
    I salt_int(I x) { return x; }                                                           \
    I salt_int(U x) { return I(x); }                                                        \
    I salt_int(B x) { return I(x); }                                                        \
    U salt_uint(F x) {                                                                      \
        U high = U(salt_int(x - 2147483648.0)) + 0x80000000u;                               \
        return mix(high, U(salt_int(x)), LESS(x, F(2147483648.0)));                         \
    }                                                                                       \
    U salt_uint(I x) { return U(x); }                                                       \
    U salt_uint(U x) { return x; }                                                          \
    U salt_uint(B x) { return U(x); }                                                       \
    float salt_length(F x) { return sqrt(salt_dot(x, x)); }                                 \
    float salt_distance(F x, F y) { return salt_length(x - y); }                            \
    F salt_normalize(F x) { return x / salt_length(x); }                                    \
    F salt_reflect(F ray, F normal) { return ray - 2.0 * salt_dot(normal, ray) * normal; }  \
    F salt_faceforward(F normal, F ray, F side) {                                           \
        return salt_dot(side, ray) < 0.0 ? normal : -normal;                                \
    }                                                                                       \
    F salt_refract(F ray, F normal, float eta) {                                            \
        float along = salt_dot(normal, ray);                                                \
        float k = 1.0 - eta * eta * (1.0 - along * along);                                  \
        return k < 0.0 ? F(0.0) : eta * ray - (eta * along + sqrt(k)) * normal;             \
    }

#define SALT_LIMITS_BY_SCALAR(V, S)                                                         \
    V salt_min(V x, S y) { return salt_min(x, V(y)); }                                      \
    V salt_max(V x, S y) { return salt_max(x, V(y)); }                                      \
    V salt_clamp(V x, S low, S high) { return salt_clamp(x, V(low), V(high)); }

#define SALT_VECTOR(F, I, U, B)                                                             \
    SALT_ANY_WIDTH(F, I, U, B, lessThan)                                                    \
    SALT_LIMITS_BY_SCALAR(F, float)                                                         \
    SALT_LIMITS_BY_SCALAR(I, int)                                                           \
    SALT_LIMITS_BY_SCALAR(U, uint)                                                          \
    F salt_mix(F x, F y, float share) { return x * (1.0 - share) + y * share; }             \
    F salt_mod(F x, float y) { return x - y * floor(x / y); }                               \
    F salt_smoothstep(float from, float to, F x) { return salt_smoothstep(F(from), F(to), x); }

#define SALT_LESS(x, y) (x < y)

float salt_dot(float x, float y) { return x * y; }
float salt_dot(vec2 x, vec2 y) { return x.x * y.x + x.y * y.y; }
float salt_dot(vec3 x, vec3 y) { return x.x * y.x + x.y * y.y + x.z * y.z; }
float salt_dot(vec4 x, vec4 y) { return x.x * y.x + x.y * y.y + x.z * y.z + x.w * y.w; }
vec3 salt_cross(vec3 x, vec3 y) { return x.yzx * y.zxy - x.zxy * y.yzx; }

SALT_ANY_WIDTH(float, int, uint, bool, SALT_LESS)
SALT_VECTOR(vec2, ivec2, uvec2, bvec2)
SALT_VECTOR(vec3, ivec3, uvec3, bvec3)
SALT_VECTOR(vec4, ivec4, uvec4, bvec4)

// ---- Transcendental functions, good to about one part in a million

const float salt_kPi = 3.14159265;
const float salt_kLn2 = 0.69314718;
const float salt_kLog2E = 1.44269504;

// sin(x - halfTurns * pi), where that is within a quarter turn of zero. Pi is taken in three
// parts, the first of them short enough for its product to be exact (Cody and Waite).
float salt_sineNear(float x, float halfTurns) {
    float r = x - halfTurns * 3.140625 - halfTurns * 9.67502594e-4 - halfTurns * 1.50995799e-7;
    r = salt_clamp(r, -1.5707964, 1.5707964);
    float s = r * r;
    float tail = -1.98412698e-4 + s * (2.75573192e-6 - s * 2.50521084e-8);
    return r + r * s * (-1.66666667e-1 + s * (8.33333333e-3 + s * tail));
}

float salt_alternate(float whole) { return 1.0 - 4.0 * salt_fract(0.5 * whole); }

float salt_sin(float x) {
    float halfTurns = floor(x * 0.318309886 + 0.5);
    return salt_alternate(halfTurns) * salt_sineNear(x, halfTurns);
}

float salt_cos(float x) {
    float halfTurns = floor(x * 0.318309886);
    return -salt_alternate(halfTurns) * salt_sineNear(x, halfTurns + 0.5);
}

float salt_tan(float x) { return salt_sin(x) / salt_cos(x); }

float salt_exp2(float x) {
    float bounded = salt_clamp(x, -127.0, 127.0);
    float whole = floor(bounded + 0.5);
    float f = (bounded - whole) * salt_kLn2;
    float tail = 4.16666667e-2 + f * (8.33333333e-3 + f * 1.38888889e-3);
    float series = 1.0 + f * (1.0 + f * (0.5 + f * (1.66666667e-1 + f * tail)));
    return series * intBitsToFloat((int(whole) + 127) << 23);
}

float salt_log2(float x) {
    const int kRootHalfBits = 0x3F3504F3;
    int exponent = (floatBitsToInt(x) - kRootHalfBits) >> 23;
    float mantissa = intBitsToFloat(floatBitsToInt(x) - (exponent << 23));
    float t = (mantissa - 1.0) / (mantissa + 1.0);
    float s = t * t;
    float series = t * (2.0 + s * (0.666666667 + s * (0.4 + s * (0.285714286 + s * 0.22222222))));
    float result = float(exponent) + series * salt_kLog2E;
    result = mix(result, uintBitsToFloat(0xFF800000u), x < 1.17549435e-38);
    return mix(uintBitsToFloat(0x7FC00000u), result, x >= 0.0);
}

float salt_exp(float x) { return salt_exp2(x * salt_kLog2E); }
float salt_log(float x) { return salt_log2(x) * salt_kLn2; }
float salt_pow(float x, float y) { return mix(salt_exp2(y * salt_log2(x)), 1.0, y == 0.0); }

// For a y that is written as a whole number. GLSL leaves a negative x undefined, but compilers for
// GPUs multiply such a power out, and shaders have come to rely on it.
float salt_wholePow(float x, float y) {
    return salt_pow(mix(x, abs(x), floor(y) == y), y) * mix(1.0, salt_alternate(y), x < 0.0);
}

float salt_atan(float y, float x) {
    float larger = salt_max(abs(x), abs(y));
    float ratio = mix(salt_min(abs(y), abs(x)) / larger, 0.0, larger == 0.0);
    bool pastEighth = ratio > 0.414213562;
    float t = mix(ratio, (ratio - 1.0) / (ratio + 1.0), pastEighth);
    float s = t * t;
    float tail = -0.142857143 + s * (0.111111111 + s * (-0.090909091 + s * 0.066));
    float angle = t + t * s * (-0.333333333 + s * (0.2 + s * tail));
    angle += mix(0.0, 0.25 * salt_kPi, pastEighth);
    angle = mix(angle, 0.5 * salt_kPi - angle, abs(y) > abs(x));
    angle = mix(angle, salt_kPi - angle, x < 0.0);
    return mix(angle, -angle, y < 0.0);
}

float salt_atan(float x) { return salt_atan(x, 1.0); }
float salt_asin(float x) { return salt_atan(x, sqrt((1.0 - x) * (1.0 + x))); }
float salt_acos(float x) { return salt_atan(sqrt((1.0 - x) * (1.0 + x)), x); }
float salt_sinh(float x) { return 0.5 * (salt_exp(x) - salt_exp(-x)); }
float salt_cosh(float x) { return 0.5 * (salt_exp(x) + salt_exp(-x)); }
float salt_tanh(float x) { return 1.0 - 2.0 / (salt_exp(salt_min(2.0 * x, 40.0)) + 1.0); }
float salt_asinh(float x) { return sign(x) * salt_log(abs(x) + sqrt(x * x + 1.0)); }
float salt_acosh(float x) { return salt_log(x + sqrt(x * x - 1.0)); }
float salt_atanh(float x) { return 0.5 * salt_log((1.0 + x) / (1.0 - x)); }

#define SALT_EACH(f)                                                                        \
    vec2 f(vec2 x) { return vec2(f(x.x), f(x.y)); }                                         \
    vec3 f(vec3 x) { return vec3(f(x.xy), f(x.z)); }                                        \
    vec4 f(vec4 x) { return vec4(f(x.xy), f(x.zw)); }

#define SALT_EACH_PAIR(f)                                                                   \
    vec2 f(vec2 x, vec2 y) { return vec2(f(x.x, y.x), f(x.y, y.y)); }                       \
    vec3 f(vec3 x, vec3 y) { return vec3(f(x.xy, y.xy), f(x.z, y.z)); }                     \
    vec4 f(vec4 x, vec4 y) { return vec4(f(x.xy, y.xy), f(x.zw, y.zw)); }

SALT_EACH(salt_sin) SALT_EACH(salt_asin) SALT_EACH(salt_sinh) SALT_EACH(salt_asinh)
SALT_EACH(salt_cos) SALT_EACH(salt_acos) SALT_EACH(salt_cosh) SALT_EACH(salt_acosh)
SALT_EACH(salt_tan) SALT_EACH(salt_atan) SALT_EACH(salt_tanh) SALT_EACH(salt_atanh)
SALT_EACH(salt_exp) SALT_EACH(salt_exp2) SALT_EACH(salt_log) SALT_EACH(salt_log2)
SALT_EACH_PAIR(salt_pow) SALT_EACH_PAIR(salt_wholePow) SALT_EACH_PAIR(salt_atan)
