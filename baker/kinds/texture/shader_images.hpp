#pragma once

#include "baker/kit/glsl/images.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::texture {

/// What a recipe gives a shader's sampler2Ds: image files, or "texture/NAME[/MAP]".
class ImageSources {
  public:
    ImageSources(pipeline::Request& request, const std::vector<glsl::ImageParameter>& declared,
                 const Value& params);

    /// A plan's params with the images' options, which stand in comments that no key covers.
    Value keyed(Value params) const;
    /// The textures that are read.
    std::vector<std::string> inputs() const;
    std::vector<glsl::ShaderImage> load(pipeline::Job& job) const;

  private:
    struct Source {
        glsl::ImageParameter declared;
        Value written;
        pipeline::SourceFile file;
        std::string texture;  ///< an id, instead of a file
        std::string map;
    };

    std::vector<Source> sources_;
};

}  // namespace salt::kinds::texture
