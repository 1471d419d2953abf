#include "runtime/engine/device/context.hpp"

#include <epoxy/gl.h>

#include "common/gl/headless_context.hpp"

namespace salt::inline engine::device {

HeadlessContext::HeadlessContext()
    : context_(std::make_shared<gl::HeadlessContext>(gl::Device::Fastest)) {}

void finish() {
    glFinish();
}

}  // namespace salt::inline engine::device
