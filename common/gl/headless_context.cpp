#include "common/gl/headless_context.hpp"

#include <epoxy/egl.h>

#include <array>
#include <span>
#include <vector>

#include "common/core/error.hpp"

namespace salt::gl {
namespace {

bool isSoftware(EGLDeviceEXT device) {
    return epoxy_extension_in_string(eglQueryDeviceStringEXT(device, EGL_EXTENSIONS),
                                     "EGL_MESA_device_software");
}

/// In the order in which to try them.
std::vector<EGLDeviceEXT> devicesFor(Device wanted) {
    std::array<EGLDeviceEXT, 32> all{};
    EGLint count = 0;
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_base") ||
        eglQueryDevicesEXT(all.size(), all.data(), &count) == EGL_FALSE) {
        return {};
    }
    std::vector<EGLDeviceEXT> devices;
    for (const Device kind : {Device::Gpu, Device::Software}) {
        for (EGLDeviceEXT device : std::span(all).first(count)) {
            if ((wanted == kind || wanted == Device::Fastest) &&
                isSoftware(device) == (kind == Device::Software)) {
                devices.push_back(device);
            }
        }
    }
    return devices;
}

const char* driverText(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

}  // namespace

HeadlessContext::HeadlessContext(Device device) {
    constexpr std::array<EGLint, 7> kAttributes = {EGL_CONTEXT_MAJOR_VERSION,
                                                   4,
                                                   EGL_CONTEXT_MINOR_VERSION,
                                                   5,
                                                   EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                   EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                   EGL_NONE};
    EGLint refusal = EGL_SUCCESS;
    for (EGLDeviceEXT candidate : devicesFor(device)) {
        // Displays are never terminated: EGL gives every thread the same one and does not count
        // users.
        display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, candidate, nullptr);
        if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE) {
            continue;
        }
        eglBindAPI(EGL_OPENGL_API);
        context_ =
            eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kAttributes.data());
        if (context_ != EGL_NO_CONTEXT &&
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) {
            return;
        }
        refusal = eglGetError();
        if (context_ != EGL_NO_CONTEXT) {
            eglDestroyContext(display_, context_);
        }
    }
    if (refusal != EGL_SUCCESS) {
        fail("cannot create an OpenGL 4.5 context on any device (EGL error {:#x})", refusal);
    }
    fail("EGL offers no {}", device == Device::Gpu
                                 ? "GPU"
                                 : "software device: install libegl-mesa0 and libgl1-mesa-dri");
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

std::string HeadlessContext::description() const {
    return fmt::format("{}, {}, {}", driverText(GL_VENDOR), driverText(GL_RENDERER),
                       driverText(GL_VERSION));
}

}  // namespace salt::gl
