#pragma once

#include <map>
#include <optional>

#include "baker/kinds/terrain/sheet.hpp"
#include "baker/kit/glsl/exact_shader.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::terrain {

/// What a terrain's shader says of each point of a sheet, once its shape is final.
struct Paints {
    Image<vec3> tints;  ///< empty if it has none
    std::map<std::string, Field> masks;
};

/// A terrain's shader, its image, or both.
class Source {
  public:
    /// Of [level.terrain] as written.
    explicit Source(pipeline::Request& request);

    const Schema& parameters() const { return parameters_; }

    std::vector<Sheet> sample(const std::vector<Grid>& grids, const Value& params,
                              std::uint32_t seed, std::vector<std::string>& warnings) const;
    /// One for each sheet.
    std::vector<Paints> paint(const std::vector<Sheet>& sheets, const Value& params,
                              std::uint32_t seed) const;

  private:
    void loadShader(pipeline::Request& request, const Value& named);
    void addImage(std::vector<Sheet>& sheets, const Value& params,
                  std::vector<std::string>& warnings) const;

    std::optional<pipeline::SourceFile> image_;
    std::string shaderPath_;
    Schema parameters_;
    std::optional<glsl::ExactShader> heights_;
    std::optional<glsl::ExactShader> paints_;
    bool tints_ = false;
    std::vector<std::string> masks_;
};

}  // namespace salt::kinds::terrain
