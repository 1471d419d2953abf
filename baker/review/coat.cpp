#include "baker/review/coat.hpp"

#include <algorithm>

#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/image/colour.hpp"

namespace salt::review {
namespace {

constexpr int kLargestMap = 512;  // texels
/// A palette's neighbouring colours must not run together.
constexpr int kLargestImportedMap = 2048;

int wrapped(int index, int count, MapWrap wrap) {
    if (wrap == MapWrap::Clamp) {
        return std::clamp(index, 0, count - 1);
    }
    const int period = wrap == MapWrap::Mirror ? 2 * count : count;
    const int within = (index % period + period) % period;
    return within < count ? within : period - 1 - within;
}

}  // namespace

Map::Map(const Texture& texture, const Material& material) {
    if (material.imported) {
        sampler_ = material.imported->sampler;
    } else {
        const Value* height = texture.metadata.find("tile_height");
        tileSize_ = {texture.tileSize, height != nullptr ? height->number() : texture.tileSize};
    }
    const bool srgb = formatInfo(texture.format).srgb;
    for (std::size_t code = 0; code < linear_.size(); ++code) {
        const float unit = static_cast<float>(code) / 255;
        linear_[code] = srgb ? srgbToLinear(unit) : unit;
    }
    const int largest = material.imported ? kLargestImportedMap : kLargestMap;
    for (int level = 0; level < std::ssize(texture.levels); ++level) {
        if (texture.widthAt(level) <= largest || level + 1 == std::ssize(texture.levels)) {
            levels_.push_back(decodeLevel(texture, level));
        }
    }
}

vec4 Map::sample(vec2 uv, float footprint) const {
    constexpr float kFarthest = 1e9F;  // texels
    const Image<Rgba8>* level = levels_.data();
    while (level != &levels_.back() &&
           footprint * static_cast<float>(level->width) > 1.6F * tileSize_.x) {
        ++level;
    }
    const vec2 place = glm::clamp(uv / tileSize_ * vec2(level->width, level->height) - 0.5F,
                                  -kFarthest, kFarthest);
    const ivec2 corner = glm::floor(place);
    const vec2 share = sampler_.nearest ? glm::round(glm::fract(place)) : glm::fract(place);
    const auto texel = [&](int right, int down) {
        const Rgba8& bytes = level->at(wrapped(corner.x + right, level->width, sampler_.wrapU),
                                       wrapped(corner.y + down, level->height, sampler_.wrapV));
        return vec4(linear_[bytes[0]], linear_[bytes[1]], linear_[bytes[2]],
                    static_cast<float>(bytes[3]) / 255);
    };
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x),
                    glm::mix(texel(0, 1), texel(1, 1), share.x), share.y);
}

Coat coatOf(const Material& material, const std::function<Blob(const std::string&)>& read) {
    if (!read || material.maps.empty()) {
        return {material};
    }
    const auto load = [&](const char* name, bool isOptional) -> std::optional<Map> {
        const std::string path = material.maps + "/" + name + ".ktx2";
        try {
            return Map(readKtx2(read(path), path), material);
        } catch (const Error&) {
            if (!isOptional) {
                throw;
            }
            return std::nullopt;
        }
    };
    const bool mayLackShading = !material.maps.starts_with("textures/");
    return {material, load("albedo", material.imported.has_value()), load("orm", mayLackShading),
            load("normal", mayLackShading), load("emission", true)};
}

}  // namespace salt::review
