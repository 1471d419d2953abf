#include "runtime/engine/device/context.hpp"

#include <epoxy/gl.h>

#include <algorithm>

#include "common/core/text.hpp"
#include "common/gl/headless_context.hpp"

namespace salt::inline engine::device {

HeadlessContext::HeadlessContext()
    : context_(std::make_shared<gl::HeadlessContext>(gl::Device::Fastest)) {}

Capabilities capabilities() {
    const char* name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    const auto ask = [](GLenum what) {
        GLint answer = 0;
        glGetIntegerv(what, &answer);
        return answer;
    };
    return {name, namesSoftware(name),
            std::min({ask(GL_MAX_COLOR_TEXTURE_SAMPLES), ask(GL_MAX_DEPTH_TEXTURE_SAMPLES),
                      ask(GL_MAX_INTEGER_SAMPLES)}),
            ask(GL_MAX_ARRAY_TEXTURE_LAYERS)};
}

bool namesSoftware(std::string_view driver) {
    const std::string name = lowerCase(driver);
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "swiftshader", "software"},
                               [&](const char* word) { return name.find(word) != name.npos; });
}

void finish() {
    glFinish();
}

}  // namespace salt::inline engine::device
