#pragma once

/// Transcendental functions that give the same bits on every CPU, which libm's do not. They use
/// only + - * /, sqrt and integer operations, in double precision, and are good to about 1e-14.
/// Generators and the game's simulation call these. std::sqrt, floor, ceil, round, fmod and abs
/// are exact already.
namespace salt::inline math::exact {

double sin(double x);
double cos(double x);
double tan(double x);
double atan2(double y, double x);
/// Both clamp their argument to [-1, 1].
double asin(double x);
double acos(double x);
double exp(double x);
double exp2(double x);
double log(double x);
double log2(double x);
double log10(double x);
/// A base that is not positive gives 0, or 1 if the exponent is 0.
double pow(double base, double exponent);
double tanh(double x);

// clang-format off
inline float sin(float x) { return static_cast<float>(sin(double{x})); }
inline float cos(float x) { return static_cast<float>(cos(double{x})); }
inline float tan(float x) { return static_cast<float>(tan(double{x})); }
inline float atan2(float y, float x) { return static_cast<float>(atan2(double{y}, double{x})); }
inline float asin(float x) { return static_cast<float>(asin(double{x})); }
inline float acos(float x) { return static_cast<float>(acos(double{x})); }
inline float exp(float x) { return static_cast<float>(exp(double{x})); }
inline float exp2(float x) { return static_cast<float>(exp2(double{x})); }
inline float log(float x) { return static_cast<float>(log(double{x})); }
inline float log2(float x) { return static_cast<float>(log2(double{x})); }
inline float log10(float x) { return static_cast<float>(log10(double{x})); }
inline float pow(float x, float y) { return static_cast<float>(pow(double{x}, double{y})); }
inline float tanh(float x) { return static_cast<float>(tanh(double{x})); }
// clang-format on

}  // namespace salt::inline math::exact
