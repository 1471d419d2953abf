#pragma once

#include <optional>

#include "baker/kinds/texture/mesh_maps.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::texture {

/// What a recipe gives a shader's sampler2Ds: image files, or "texture/NAME[/MAP]"; and the maps
/// of the mesh that it is baked `on`.
class ImageSources {
  public:
    ImageSources(pipeline::Request& request, const std::vector<glsl::ImageParameter>& declared,
                 const Value& params, bool onMesh);

    /// A plan's params with the images' options, which stand in comments that no key covers.
    Value keyed(Value params) const;
    /// The textures and meshes that are read.
    std::vector<std::string> inputs() const;
    std::optional<MeshMaps> bakeMesh(pipeline::Job& job) const;
    std::vector<glsl::ShaderImage> load(pipeline::Job& job,
                                        const std::optional<MeshMaps>& mesh) const;

  private:
    struct Source {
        glsl::ImageParameter declared;
        Value written;
        pipeline::SourceFile file;
        std::string texture;  ///< an id, instead of a file
        std::string map;
    };

    std::vector<Source> sources_;
    std::vector<std::string> meshes_;        ///< the ids of `on`, and of `mesh_detail`
    std::optional<std::size_t> meshMapsAt_;  ///< among the shader's images
};

}  // namespace salt::kinds::texture
