#include "common/gl/headless_context.hpp"

#include <epoxy/egl.h>
#include <gtest/gtest.h>

#include <vector>

#include "tests/support/support.hpp"

namespace salt::gl {
namespace {

enum class Card { WithoutDriver, TooOld, Good };

/// Lists made-up GPUs after the software device, by replacing libepoxy's function pointers. Each
/// that has a driver borrows the software device's display.
class Machine {
  public:
    explicit Machine(std::vector<Card> cards) : cards_(std::move(cards)) {
        // This also makes libepoxy look the functions up, which would undo their replacement.
        const HeadlessContext first(Device::Software);
        software_ = eglGetCurrentDisplay();
        real_ = {eglQueryDevicesEXT, eglQueryDeviceStringEXT, eglGetPlatformDisplayEXT,
                 eglCreateContext};
        current() = this;
        install({listDevices, describeDevice, openDisplay, createContext});
    }
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine() { install(real_); }

    /// The index of the card that was opened last; -1 is the software device.
    long opened() const { return opened_ == nullptr ? -1 : opened_ - cards_.data(); }

  private:
    struct Functions {
        PFNEGLQUERYDEVICESEXTPROC list;
        PFNEGLQUERYDEVICESTRINGEXTPROC describe;
        PFNEGLGETPLATFORMDISPLAYEXTPROC open;
        PFNEGLCREATECONTEXTPROC create;
    };

    static Machine*& current() {
        static Machine* machine = nullptr;
        return machine;
    }
    static void install(const Functions& functions) {
        eglQueryDevicesEXT = functions.list;
        eglQueryDeviceStringEXT = functions.describe;
        eglGetPlatformDisplayEXT = functions.open;
        eglCreateContext = functions.create;
    }
    static EGLBoolean listDevices(EGLint /*most*/, EGLDeviceEXT* devices, EGLint* count) {
        *count = 0;
        devices[(*count)++] = nullptr;
        for (Card& card : current()->cards_) {
            devices[(*count)++] = &card;
        }
        return EGL_TRUE;
    }
    static const char* describeDevice(EGLDeviceEXT device, EGLint /*name*/) {
        return device == nullptr ? "EGL_MESA_device_software" : "EGL_EXT_device_drm";
    }
    static EGLDisplay openDisplay(EGLenum /*platform*/, void* device, const EGLint* /*wishes*/) {
        current()->opened_ = static_cast<Card*>(device);
        return current()->has(Card::WithoutDriver) ? EGL_NO_DISPLAY : current()->software_;
    }
    static EGLContext createContext(EGLDisplay display, EGLConfig config, EGLContext shared,
                                    const EGLint* wishes) {
        const std::vector<EGLint> tooNew = {EGL_CONTEXT_MAJOR_VERSION, 9, EGL_NONE};
        return current()->real_.create(display, config, shared,
                                       current()->has(Card::TooOld) ? tooNew.data() : wishes);
    }
    bool has(Card card) const { return opened_ != nullptr && *opened_ == card; }

    std::vector<Card> cards_;
    const Card* opened_ = nullptr;
    EGLDisplay software_ = EGL_NO_DISPLAY;
    Functions real_{};
};

long cardTaken(Device device, std::vector<Card> cards) {
    const Machine machine(std::move(cards));
    const HeadlessContext context(device);
    EXPECT_GE(epoxy_gl_version(), 45);
    return machine.opened();
}

TEST(HeadlessContext, PassesOverEachDeviceThatLacksOpenGl45) {
    using enum Card;
    EXPECT_EQ(cardTaken(Device::Fastest, {Good, Good}), 0);
    EXPECT_EQ(cardTaken(Device::Fastest, {TooOld, WithoutDriver, Good}), 2);
    EXPECT_EQ(cardTaken(Device::Gpu, {TooOld, Good}), 1);
    EXPECT_EQ(cardTaken(Device::Fastest, {TooOld, WithoutDriver}), -1);
    EXPECT_EQ(cardTaken(Device::Software, {Good}), -1);
}

TEST(HeadlessContext, NeverGivesSoftwareForAGpu) {
    EXPECT_CONTAINS(test::errorOf([] { cardTaken(Device::Gpu, {Card::TooOld}); }), "OpenGL 4.5");
    EXPECT_CONTAINS(test::errorOf([] { cardTaken(Device::Gpu, {}); }), "no GPU");
}

TEST(HeadlessContext, NamesItsDeviceAndDriver) {
    const std::string description = HeadlessContext(Device::Software).description();
    EXPECT_CONTAINS(description, "llvmpipe");
    EXPECT_CONTAINS(description, "(Core Profile) Mesa ");
}

}  // namespace
}  // namespace salt::gl
