#include "runtime/engine/render/software_light.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace salt::inline engine::render {
namespace {

using Words = std::array<std::uint32_t, 4>;

/// A slice at a time, which spares the memory of a whole copy.
template <typename Fill>
device::Texture volumeLike(const Texture& map, Fill fill) {
    device::Texture volume(
        {.format = device::Format::Rgba32Ui, .size = {map.width, map.height}, .depth = map.depth});
    std::vector<Words> texels(static_cast<std::size_t>(map.width) * map.height);
    for (int slice = 0; slice < map.depth; ++slice) {
        fill(slice * texels.size(), texels);
        volume.write(texels.data(), {map.width, map.height, 1}, 0, slice);
    }
    return volume;
}

std::uint32_t shortened(const std::uint8_t* texel) {
    std::array<std::int16_t, 3> halves{};
    std::memcpy(halves.data(), texel, sizeof halves);
    const auto upper = [](int half, int dropped) {
        constexpr int kLargest = 0x7BC0;
        return static_cast<std::uint32_t>(std::clamp(half, 0, kLargest) + (1 << (dropped - 1))) >>
               dropped;
    };
    return upper(halves[0], 4) | upper(halves[1], 4) << 11 | upper(halves[2], 5) << 22;
}

}  // namespace

device::Texture packProbes(const Texture& means, const Texture& slopes, const Texture& walls) {
    return volumeLike(means, [&](std::size_t probe, std::vector<Words>& texels) {
        for (Words& texel : texels) {
            std::memcpy(texel.data(), means.levels[0].data() + 8 * probe, 8);
            std::memcpy(&texel[2], slopes.levels[0].data() + 4 * probe, 4);
            std::memcpy(&texel[3], walls.levels[0].data() + 4 * probe, 4);
            ++probe;
        }
    });
}

device::Texture packEnvironment(const Texture& environment) {
    const std::size_t width = environment.width;
    return volumeLike(environment, [&](std::size_t first, std::vector<Words>& texels) {
        for (std::size_t at = 0; at < texels.size(); ++at) {
            texels[at][0] = shortened(environment.levels[0].data() + 8 * (first + at));
        }
        for (std::size_t row = 0; row < texels.size(); row += width) {
            const std::size_t below = std::min(row + width, texels.size() - width);
            for (std::size_t x = 0; x < width; ++x) {
                const std::size_t next = x + 1 < width ? x + 1 : 0;
                texels[row + x] = {texels[row + x][0], texels[row + next][0], texels[below + x][0],
                                   texels[below + next][0]};
            }
        }
    });
}

}  // namespace salt::inline engine::render
