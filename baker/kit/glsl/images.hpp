#pragma once

#include "baker/kit/glsl/parameters.hpp"
#include "common/gl/objects.hpp"
#include "common/image/image.hpp"
#include "common/math/vectors.hpp"

namespace salt::inline kit::glsl {

struct ShaderImage {
    Image<vec4> texels;  ///< as the shader is to see them, from the top row down
    bool alphaIsTint = false;
};

/// Fails, naming `file`, if a shader's images have too many texels.
void limitTexels(const std::vector<ShaderImage>& images, const std::string& file);

/// A shader's images and their mips, in the one buffer that shaders/bake/images.glsl reads. A
/// driver's own filtering is not exact, so it is given no textures. Needs a GL context.
class BoundImages {
  public:
    /// `size` is that of what is being baked.
    BoundImages(const std::vector<ImageParameter>& declared, const std::vector<ShaderImage>& images,
                ivec2 size, const std::string& file);

  private:
    gl::Buffer buffer_;
    gl::Texture texture_;
};

}  // namespace salt::inline kit::glsl
