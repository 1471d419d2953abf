#include "common/math/random.hpp"

#include "common/math/exact.hpp"

namespace salt::inline math {

std::uint32_t deriveSeed(std::uint32_t seed, std::uint32_t number) {
    return Random(Random(seed).next() ^ (number * 0x9E3779B1U)).next();
}

std::uint32_t deriveSeed(std::uint32_t seed, std::string_view name) {
    for (const char letter : name) {
        seed = deriveSeed(seed, static_cast<unsigned char>(letter));
    }
    return seed;
}

vec3 Random::inBox(vec3 low, vec3 high) {
    vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] = range(low[axis], high[axis]);
    }
    return point;
}

vec3 Random::direction() {
    const float height = spread(1);
    const float angle = range(0, kTau);
    const float radius = std::sqrt(1 - height * height);
    return {radius * exact::cos(angle), height, radius * exact::sin(angle)};
}

}  // namespace salt::inline math
