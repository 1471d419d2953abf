#pragma once

#include "baker/kit/glsl/exact_shader.hpp"
#include "common/cache/texture/texture.hpp"
#include "common/core/quality.hpp"

namespace salt::kinds::texture {

struct MeshMaps;

struct SurfaceMaps {
    Texture albedo;
    Texture orm;
    Texture normal;
    Texture height;
    std::vector<std::string> warnings;
};

/// A shader that defines `Surface surf(vec2 uv)`: a built-in family, or a user's own.
class SurfaceShader {
  public:
    SurfaceShader(const glsl::ShaderFiles& files, const glsl::File& source);

    /// The first line of the file's opening comment.
    const std::string& summary() const { return summary_; }
    /// The keys that every texture has, with this shader's defaults, and then its own parameters.
    Schema schema(Quality quality) const;
    const std::vector<glsl::ImageParameter>& images() const { return shader_.images(); }
    /// A table resolved against the schema; fails on what the schema cannot say.
    static void check(const Value& params);

    /// With a mesh's maps, the result is for its UVs, and is no tile.
    SurfaceMaps bake(const Value& params, std::uint32_t seed,
                     gl::Device device = gl::Device::Software,
                     std::vector<glsl::ShaderImage> images = {},
                     const MeshMaps* mesh = nullptr) const;

  private:
    glsl::ExactShader shader_;
    std::string summary_;
    Value pragmas_;
};

}  // namespace salt::kinds::texture
