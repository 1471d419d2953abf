#pragma once

#include <cstdint>
#include <string_view>

#include "common/math/vectors.hpp"

namespace salt::inline math {

/// A seed derived from another and a name or number, so that streams do not depend on order.
std::uint32_t deriveSeed(std::uint32_t seed, std::string_view name);
std::uint32_t deriveSeed(std::uint32_t seed, std::uint32_t number);

/// A mulberry32 stream. Draw one number a statement: compilers differ in the order in which they
/// evaluate arguments and operands.
class Random {
  public:
    explicit Random(std::uint32_t seed = 0) : state_(seed) {}

    std::uint32_t next() {
        state_ += 0x6D2B79F5U;
        std::uint32_t mixed = (state_ ^ (state_ >> 15)) * (state_ | 1U);
        mixed ^= mixed + (mixed ^ (mixed >> 7)) * (mixed | 61U);
        return mixed ^ (mixed >> 14);
    }

    /// In [0, 1).
    float unit() { return static_cast<float>(next() >> 8) * 0x1p-24F; }
    float range(float low, float high) { return low + (high - low) * unit(); }
    /// In [-reach, reach).
    float spread(float reach) { return range(-reach, reach); }
    /// In [0, count).
    int below(int count) { return static_cast<int>((std::int64_t{next()} * count) >> 32); }
    bool chance(float probability) { return unit() < probability; }
    vec3 inBox(vec3 low, vec3 high);
    /// Uniform over the unit sphere.
    vec3 direction();

    std::uint32_t state() const { return state_; }

  private:
    std::uint32_t state_;
};

}  // namespace salt::inline math
