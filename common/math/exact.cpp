#include "common/math/exact.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace salt::inline math::exact {
namespace {

using std::numbers::ln2;
using std::numbers::pi;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
constexpr int kExponentBias = 1023;
constexpr int kMantissaBits = 52;

/// Taylor coefficients sign^k / (first + k * stride)!.
template <std::size_t Count>
constexpr std::array<double, Count> inverseFactorials(int first, int stride, double sign) {
    std::array<double, Count> terms{};
    double term = 1;
    int order = first;
    for (double& slot : terms) {
        slot = term;
        for (int step = 0; step < stride; ++step) {
            term /= ++order;
        }
        term *= sign;
    }
    return terms;
}

/// Coefficients sign^k / (2k + 1), of atan (sign -1) and atanh (sign 1).
template <std::size_t Count>
constexpr std::array<double, Count> inverseOdds(double sign) {
    std::array<double, Count> terms{};
    for (std::size_t k = 0; k < Count; ++k) {
        terms[k] = (k % 2 == 0 ? 1 : sign) / static_cast<double>(2 * k + 1);
    }
    return terms;
}

template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
    double sum = terms[Count - 1];
    for (std::size_t k = Count - 1; k-- > 0;) {
        sum = sum * x + terms[k];
    }
    return sum;
}

std::int64_t nearestInteger(double x) {
    return static_cast<std::int64_t>(x + (x < 0 ? -0.5 : 0.5));
}

/// sin(x + quarterTurns * pi / 2).
double shiftedSine(double x, int quarterTurns) {
    // The high part has 33 bits, so its product with a quadrant count below 2^20 is exact.
    constexpr double kQuarterHigh = static_cast<std::int64_t>(pi / 2 * 0x1p32) * 0x1p-32;
    constexpr double kQuarterLow = (pi / 2 - kQuarterHigh) + 6.123233995736766e-17;
    constexpr auto kSine = inverseFactorials<8>(1, 2, -1);
    constexpr auto kCosine = inverseFactorials<9>(0, 2, -1);
    if (!(std::abs(x) < 1e15)) {
        return kNotANumber;
    }
    const std::int64_t quadrant = nearestInteger(x * (2 / pi));
    const auto turns = static_cast<double>(quadrant);
    const double rest = (x - turns * kQuarterHigh) - turns * kQuarterLow;
    const std::int64_t phase = quadrant + quarterTurns;
    const double magnitude =
        (phase & 1) != 0 ? polynomial(kCosine, rest * rest) : rest * polynomial(kSine, rest * rest);
    return (phase & 2) != 0 ? -magnitude : magnitude;
}

/// For x in [0, 1]. Halving the angle twice makes the series converge quickly.
double smallArcTangent(double x) {
    constexpr auto kSeries = inverseOdds<11>(-1);
    x /= 1 + std::sqrt(1 + x * x);
    x /= 1 + std::sqrt(1 + x * x);
    return 4 * x * polynomial(kSeries, x * x);
}

}  // namespace

double sin(double x) {
    return shiftedSine(x, 0);
}

double cos(double x) {
    return shiftedSine(x, 1);
}

double tan(double x) {
    return sin(x) / cos(x);
}

double atan2(double y, double x) {
    const double across = std::abs(x);
    const double up = std::abs(y);
    if (across == 0 && up == 0) {
        return 0;
    }
    double angle =
        up <= across ? smallArcTangent(up / across) : pi / 2 - smallArcTangent(across / up);
    if (x < 0) {
        angle = pi - angle;
    }
    return y < 0 ? -angle : angle;
}

double asin(double x) {
    return atan2(x, std::abs(x) < 1 ? std::sqrt((1 - x) * (1 + x)) : 0.0);
}

double acos(double x) {
    return pi / 2 - asin(x);
}

double exp2(double x) {
    constexpr auto kSeries = inverseFactorials<13>(0, 1, 1);
    if (!(std::abs(x) < kExponentBias - 1)) {
        return x < 0 ? 0 : x * kInfinity;
    }
    const std::int64_t whole = nearestInteger(x);
    const auto scale = std::bit_cast<double>((whole + kExponentBias) << kMantissaBits);
    return scale * polynomial(kSeries, (x - static_cast<double>(whole)) * ln2);
}

double exp(double x) {
    return exp2(x * std::numbers::log2e);
}

double log2(double x) {
    constexpr auto kSeries = inverseOdds<10>(1);
    if (!(x >= std::numeric_limits<double>::min() && x < kInfinity)) {
        return x == kInfinity ? x : x >= 0 ? -kInfinity : kNotANumber;
    }
    const auto bits = std::bit_cast<std::int64_t>(x);
    std::int64_t exponent = (bits >> kMantissaBits) - kExponentBias;
    auto mantissa = std::bit_cast<double>(bits - (exponent << kMantissaBits));
    if (mantissa > std::numbers::sqrt2) {
        mantissa /= 2;
        ++exponent;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    return static_cast<double>(exponent) + 2 / ln2 * ratio * polynomial(kSeries, ratio * ratio);
}

double log(double x) {
    return log2(x) * ln2;
}

double log10(double x) {
    return log2(x) * (ln2 / std::numbers::ln10);
}

double pow(double base, double exponent) {
    if (base <= 0) {
        return exponent == 0 ? 1 : 0;
    }
    return exp2(exponent * log2(base));
}

double tanh(double x) {
    const double decay = exp(-2 * std::abs(x));
    const double magnitude = (1 - decay) / (1 + decay);
    return x < 0 ? -magnitude : magnitude;
}

}  // namespace salt::inline math::exact
