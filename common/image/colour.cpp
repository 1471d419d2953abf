#include "common/image/colour.hpp"

#include "common/math/exact.hpp"

namespace salt::inline image {

float srgbToLinear(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : exact::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float linearToSrgb(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * exact::pow(linear, 1 / 2.4F) - 0.055F;
}

vec3 hexColour(std::uint32_t srgb) {
    const auto channel = [srgb](int shift) {
        return srgbToLinear(static_cast<float>((srgb >> shift) & 0xFFU) / 255);
    };
    return {channel(16), channel(8), channel(0)};
}

}  // namespace salt::inline image
