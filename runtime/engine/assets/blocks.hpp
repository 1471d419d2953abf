#pragma once

#include <array>
#include <cstdint>

// The palettes of BCn blocks, as decodeLevel finds them. It takes several times as long, and every
// start on a software driver waits for a million blocks.
namespace salt::inline engine::assets {

/// Of BC3's second half, or of a BC1 block whose first colour is the greater: texels without alpha.
inline std::array<std::uint32_t, 4> fourColoursOf(std::uint64_t half) {
    // Red, green and blue in 21 bits each, so that one product weighs all three.
    const auto spread = [](std::uint64_t packed) {
        const std::uint64_t red = packed >> 11 & 31;
        const std::uint64_t green = packed >> 5 & 63;
        const std::uint64_t blue = packed & 31;
        return (red << 3 | red >> 2) | (green << 2 | green >> 4) << 21 |
               (blue << 3 | blue >> 2) << 42;
    };
    const auto thirdOf = [](std::uint64_t sum) {
        constexpr std::uint64_t kOnes = 1 | 1 << 21 | std::uint64_t{1} << 42;
        const std::uint64_t third = (sum + kOnes) * 683 >> 11;
        return static_cast<std::uint32_t>((third & 0xFF) | (third >> 13 & 0xFF00) |
                                          (third >> 26 & 0xFF0000));
    };
    const std::uint64_t first = spread(half);
    const std::uint64_t second = spread(half >> 16);
    return {thirdOf(3 * first), thirdOf(3 * second), thirdOf(2 * first + second),
            thirdOf(first + 2 * second)};
}

/// Of a BC4 block, which is also BC3's first half and either half of BC5; each is shifted left.
inline std::array<std::uint32_t, 8> eightValuesOf(std::uint64_t half, int shift) {
    const auto from = static_cast<std::uint32_t>(half & 0xFF);
    const auto to = static_cast<std::uint32_t>(half >> 8 & 0xFF);
    std::array<std::uint32_t, 8> values = {from << shift, to << shift, 0, 0, 0, 0, 0,
                                           255U << shift};
    if (from > to) {
        for (std::uint32_t step = 1; step < 7; ++step) {
            values[step + 1] = (from * (7 - step) + to * step + 3) / 7 << shift;
        }
    } else {
        for (std::uint32_t step = 1; step < 5; ++step) {
            values[step + 1] = (from * (5 - step) + to * step + 2) / 5 << shift;
        }
    }
    return values;
}

}  // namespace salt::inline engine::assets
