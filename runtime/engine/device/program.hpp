#pragma once

#include <glm/mat4x4.hpp>
#include <memory>
#include <span>
#include <string_view>

#include "common/math/vectors.hpp"

namespace salt::inline engine::device {

struct ShaderSource;

/// From Gpu::build.
class Program {
  public:
    Program() = default;

    explicit operator bool() const { return linked_ != nullptr; }

    /// Sets a uniform that is in no block. The program must be in use. A bool is set as an int.
    void set(std::string_view uniform, int value) const;
    void set(std::string_view uniform, float value) const;
    void set(std::string_view uniform, vec2 value) const;
    void set(std::string_view uniform, vec4 value) const { set(uniform, std::span(&value, 1)); }
    void set(std::string_view uniform, std::span<const vec4> values) const;
    void set(std::string_view uniform, const glm::mat4& value) const;

  private:
    friend class Gpu;
    struct Linked;

    Program(const ShaderSource& vertex, const ShaderSource& fragment);
    void use() const;
    int locationOf(std::string_view uniform) const;

    std::shared_ptr<Linked> linked_;
};

}  // namespace salt::inline engine::device
