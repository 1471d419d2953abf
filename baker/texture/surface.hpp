#pragma once

#include "baker/shader/exact_shader.hpp"
#include "common/texture/texture.hpp"

namespace salt {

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
    SurfaceShader(const ShaderFiles& files, const glsl::File& source);

    /// The first line of the file's opening comment.
    const std::string& summary() const { return summary_; }
    /// The keys that every texture has, with this shader's defaults, and then its own parameters.
    Schema schema(Quality quality) const;
    /// A table resolved against the schema; fails on what the schema cannot say.
    static void check(const Value& params);

    SurfaceMaps bake(const Value& params, std::uint32_t seed,
                     gl::Device device = gl::Device::Software) const;

  private:
    ExactShader shader_;
    std::string summary_;
    Value pragmas_;
};

}  // namespace salt
