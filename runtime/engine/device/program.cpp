#include "runtime/engine/device/program.hpp"

#include <epoxy/gl.h>

#include "common/core/text.hpp"
#include "common/gl/objects.hpp"
#include "runtime/engine/device/context.hpp"
#include "runtime/engine/device/shader_source.hpp"

namespace salt::inline engine::device {

struct Program::Linked {
    gl::Program program;
    std::map<std::string, int, std::less<>> locations;  ///< -1 for one that it does not read
};

Program::Program(const ShaderSource& vertex, const ShaderSource& fragment)
    : linked_(std::make_shared<Linked>()) {
    constexpr const char* kVersion = "#version 450 core\n";
    gl::Program& program = linked_->program;
    try {
        program = gl::linkProgram(kVersion + vertex.text, kVersion + fragment.text);
    } catch (const gl::ShaderError& error) {
        throw ShaderError(fmt::format(
            "the driver refuses a shader; its vertex files are {} and its fragment files {}:\n{}",
            join(vertex.files, ", "), join(fragment.files, ", "), error.what()));
    }
    for (const ShaderSource* source : {&vertex, &fragment}) {
        for (const auto& [name, unit] : source->textureUnits) {
            glProgramUniform1i(program, glGetUniformLocation(program, name.c_str()), unit);
        }
        for (const auto& [name, binding] : source->blockBindings) {
            const GLuint block = glGetUniformBlockIndex(program, name.c_str());
            if (block != GL_INVALID_INDEX) {
                glUniformBlockBinding(program, block, binding);
            }
        }
        for (const std::string& name : source->plainUniforms) {
            linked_->locations[name] = glGetUniformLocation(program, name.c_str());
        }
    }
}

void Program::use() const {
    glUseProgram(linked_->program);
}

int Program::locationOf(std::string_view uniform) const {
    const auto found = linked_->locations.find(uniform);
    if (found == linked_->locations.end()) {
        throw ShaderError(fmt::format("a shader declares no uniform '{}'", uniform));
    }
    return found->second;
}

void Program::set(std::string_view uniform, int value) const {
    glUniform1i(locationOf(uniform), value);
}

void Program::set(std::string_view uniform, float value) const {
    glUniform1f(locationOf(uniform), value);
}

void Program::set(std::string_view uniform, vec2 value) const {
    glUniform2f(locationOf(uniform), value.x, value.y);
}

void Program::set(std::string_view uniform, std::span<const vec4> values) const {
    glUniform4fv(locationOf(uniform), static_cast<GLsizei>(values.size()), &values[0].x);
}

void Program::set(std::string_view uniform, const glm::mat4& value) const {
    glUniformMatrix4fv(locationOf(uniform), 1, GL_FALSE, &value[0].x);
}

}  // namespace salt::inline engine::device
