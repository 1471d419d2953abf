#include "common/gl/headless_context.hpp"

#include <epoxy/egl.h>

#include <array>
#include <span>
#include <string_view>

#include "common/core/error.hpp"

namespace salt::gl {
namespace {

/// Displays are never terminated: EGL gives every thread the same one and does not count users.
EGLDisplay openDisplay(bool software) {
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_base") ||
        eglQueryDevicesEXT(devices.size(), devices.data(), &count) == EGL_FALSE) {
        return EGL_NO_DISPLAY;
    }
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
        if (epoxy_extension_in_string(extensions, "EGL_MESA_device_software") != software) {
            continue;
        }
        EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (eglInitialize(display, nullptr, nullptr) == EGL_TRUE) {
            return display;
        }
    }
    return EGL_NO_DISPLAY;
}

}  // namespace

HeadlessContext::HeadlessContext(Device device) {
    if (device != Device::Software) {
        display_ = openDisplay(false);
    }
    if (display_ == EGL_NO_DISPLAY && device != Device::Gpu) {
        display_ = openDisplay(true);
    }
    if (display_ == EGL_NO_DISPLAY) {
        fail("EGL offers no {}", device == Device::Gpu
                                     ? "GPU"
                                     : "software device: install libegl-mesa0 and libgl1-mesa-dri");
    }
    constexpr std::array<EGLint, 7> kAttributes = {EGL_CONTEXT_MAJOR_VERSION,
                                                   4,
                                                   EGL_CONTEXT_MINOR_VERSION,
                                                   5,
                                                   EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                   EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                   EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kAttributes.data());
    if (context_ == EGL_NO_CONTEXT ||
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
        fail("cannot create an OpenGL 4.5 context (EGL error {:#x})", eglGetError());
    }
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

}  // namespace salt::gl
