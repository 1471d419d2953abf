#pragma once

#include <array>
#include <functional>

#include "baker/base/params.hpp"
#include "baker/kit/glsl/images.hpp"
#include "baker/kit/glsl/rewrite.hpp"
#include "common/gl/headless_context.hpp"
#include "common/image/image.hpp"
#include "common/math/vectors.hpp"

// Runs plain GLSL over a grid and gets the same bits on every software driver and CPU. A shader
// defines, for its number of targets N,
//
//   void bakeTexel(ivec2 texel, inout vec4 targets[N])
//
// where texel (0, 0) is the top left. It may read `uint bakeSeed` and `vec2 bakeSize`, declare
// parameters (parameters.hpp) and `#include <noise.glsl>` from shaders/lib.
namespace salt::inline kit::glsl {

using Unorm4 = std::array<std::uint16_t, 4>;

/// Where a shader's text comes from.
struct ShaderFiles {
    std::function<std::string_view(std::string_view path)> builtIn;
    std::function<File(const Value& path)> readOwn;

    /// The built-in files alone, outside any plan.
    static ShaderFiles embedded();

    /// `path` is such as "shaders/bake/sky.glsl".
    File readBuiltIn(std::string_view path) const;
};

struct ShaderRun {
    int width = 0;
    int height = 0;
    int targets = 1;  ///< up to 7
    std::uint32_t seed = 0;
    /// A value for each uniform, under its name in snake case; an array takes a list. Other keys
    /// are ignored, so a plan's params will do.
    Value uniforms = Value::table();
    gl::Device device = gl::Device::Software;
    /// One for each of the shader's images().
    std::vector<ShaderImage> images;
};

/// What runs the shaders.
struct ShaderDevice {
    gl::Device kind = gl::Device::Software;
    std::string description;  ///< of a GPU and its driver

    /// A plan's params, marked if it is to run on a GPU. No two of those are promised to give the
    /// same bits, so the results of each need keys of their own.
    Value keyed(Value params) const;
};

/// Load it while planning, which needs no GL, and run it while generating. Each run makes and ends
/// its own GL context. A mistake, a NaN or an endless loop is an Error with the author's own file.
class ExactShader {
  public:
    /// Joins the parts in their order.
    ExactShader(const ShaderFiles& files, std::vector<File> parts);

    const Schema& parameters() const { return parameters_; }
    const std::vector<ImageParameter>& images() const { return images_; }
    const Unit& unit() const { return *unit_; }

    /// Clamped to [0, 1] and rounded to 16 bits in the shader.
    std::vector<Image<Unorm4>> runUnorm(const ShaderRun& run) const;
    /// The floats' own bits, but for -0 and denormals, which become 0. Infinity is an error.
    std::vector<Image<vec4>> runFloat(const ShaderRun& run) const;

  private:
    std::shared_ptr<const Unit> unit_;
    Schema parameters_;
    std::vector<ImageParameter> images_;
    std::string blamedFile_;  ///< for a fault that has no line
    std::string vertexSource_;
    std::string mainSource_;

    template <typename Pixel>
    std::vector<Image<Pixel>> execute(const ShaderRun& run) const;
    template <typename Pixel>
    std::vector<Image<Pixel>> draw(const ShaderRun& run, const Rewritten& rewritten) const;
};

}  // namespace salt::inline kit::glsl
