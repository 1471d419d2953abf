#pragma once

#include "baker/kinds/terrain/coats.hpp"

namespace salt::kinds::terrain {

/// Lays the sheets side by side, in the images that terrain_data.hpp describes.
class Maps {
  public:
    /// Fills the terrain's `sheets` and `low`. Its coats and its `roadSpan` must be there.
    Maps(const std::vector<Sheet>& sheets, TerrainData& terrain);

    void add(std::size_t sheet, const Coating& coating);
    std::vector<pipeline::OutputFile> files();

  private:
    const std::vector<Sheet>& sheets_;
    const TerrainData& terrain_;
    ivec2 size_{0};
    Image<std::uint32_t> heights_;
    std::vector<Image<Rgba8>> maps_;
    Image<glsl::Unorm4> roads_;
};

}  // namespace salt::kinds::terrain
