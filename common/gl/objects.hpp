#pragma once

#include <string_view>
#include <utility>

#include "common/core/error.hpp"

// Owners of OpenGL objects. This header needs no GL header, which is slow to compile.
namespace salt::gl {

enum class Kind { Buffer, Texture, Framebuffer, VertexArray, Shader, Program };

void destroy(Kind kind, unsigned name);

template <Kind ObjectKind>
class Object {
  public:
    Object() = default;
    explicit Object(unsigned name) : name_(name) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() {
        if (name_ != 0) {
            destroy(ObjectKind, name_);
        }
    }

    operator unsigned() const { return name_; }

  private:
    unsigned name_ = 0;
};

using Buffer = Object<Kind::Buffer>;
using Texture = Object<Kind::Texture>;
using Framebuffer = Object<Kind::Framebuffer>;
using VertexArray = Object<Kind::VertexArray>;
using Program = Object<Kind::Program>;

Buffer createBuffer();
Texture createTexture(unsigned target);
Framebuffer createFramebuffer();
VertexArray createVertexArray();

/// Its text is the driver's log.
class ShaderError : public Error {
  public:
    using Error::Error;
};

Program linkProgram(std::string_view vertexSource, std::string_view fragmentSource);

}  // namespace salt::gl
