#include "common/cache/level/ground_map.hpp"

#include "common/cache/cache.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"

namespace salt::inline cache {
namespace {

constexpr float kFringeDepth = 0.012F;  // metres above the waterline that a puddle dampens
constexpr float kWetnessOfDamp = 0.6F;

}  // namespace

GroundMap::GroundMap(const Cache& cache) {
    if (cache.has(kGroundMaskPath)) {
        const std::string file = cache.shownPath(kGroundMaskPath);
        *this = GroundMap(readKtx2(cache.read(kGroundMaskPath), file), file);
    }
}

GroundMap::GroundMap(Texture mask, const std::string& file)
    : mask_(std::move(mask)), origin_(mask_.metadata["origin"].vec2()) {
    if (mask_.format != TextureFormat::Rgba8Linear || !(mask_.tileSize >= 1)) {
        fail("{}: is not a ground mask", file);
    }
}

vec4 GroundMap::sample(vec2 place) const {
    if (mask_.levels.empty()) {
        return {1, 0, 0, 0};
    }
    const ivec2 size(mask_.width, mask_.height);
    const vec2 texel = glm::fract((place - origin_) / mask_.tileSize) * vec2(size) - 0.5F;
    const auto read = [&](int right, int down) {
        const ivec2 at = (ivec2(glm::floor(texel)) + ivec2(right, down) + size) % size;
        const Blob::iterator bytes = mask_.levels[0].begin() + 4 * (at.y * size.x + at.x);
        return vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0F;
    };
    const vec2 share = glm::fract(texel);
    return glm::mix(glm::mix(read(0, 0), read(1, 0), share.x),
                    glm::mix(read(0, 1), read(1, 1), share.x), share.y);
}

float GroundMap::waterDepth(vec2 place) const {
    return (0.5F - sample(place).r) * kGroundHeightRange;
}

float GroundMap::wetness(vec2 place) const {
    return std::max(kWetnessOfDamp * sample(place).g,
                    glm::smoothstep(-kFringeDepth, 0.0F, waterDepth(place)));
}

}  // namespace salt::inline cache
