#pragma once

#include <functional>
#include <optional>

#include "common/cache/model/material.hpp"
#include "common/cache/texture/texture.hpp"
#include "common/image/image.hpp"

namespace salt::review {

/// A texture's smaller mips, decoded.
class Map {
  public:
    Map(const Texture& texture, const Material& material);

    /// `footprint` is the width of a pixel, in the units of `uv`.
    vec4 sample(vec2 uv, float footprint) const;

  private:
    vec2 tileSize_{1};
    MapSampler sampler_;
    std::array<float, 256> linear_{};
    std::vector<Image<Rgba8>> levels_;
};

/// A material with its maps, ready for the CPU to draw.
struct Coat {
    Material material;
    std::optional<Map> albedo;
    std::optional<Map> orm;
    std::optional<Map> normal;
    std::optional<Map> emission;
};

/// Without `read`, which gives a file of the cache, it is plain.
Coat coatOf(const Material& material, const std::function<Blob(const std::string&)>& read);

}  // namespace salt::review
