#include "cubist/gl/headless.hpp"

#include "base/failure.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

namespace cubist::gl {
namespace {

/// Mesa offers the surfaceless platform, and NVIDIA's driver a device.
EGLDisplay open_display() {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_TRUE) {
        return display;
    }
    const auto query_devices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    if (query_devices != nullptr && query_devices(1, &device, &count) == EGL_TRUE && count > 0) {
        display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (eglInitialize(display, nullptr, nullptr) == EGL_TRUE) {
            return display;
        }
    }
    fail("EGL has no driver that draws without a window; on Debian, install libegl-mesa0");
}

} // namespace

/// The display is the whole process's, so it is never terminated here.
struct HeadlessContext::State {
    EGLDisplay display = open_display();
    EGLContext context = nullptr;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (eglGetCurrentContext() == context) {
            eglMakeCurrent(display, nullptr, nullptr, nullptr);
        }
        eglDestroyContext(display, context);
    }
};

Result<HeadlessContext> HeadlessContext::create() {
    return guarded([] {
        constexpr std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                                   3,
                                                   EGL_CONTEXT_MINOR_VERSION,
                                                   3,
                                                   EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                   EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                   EGL_NONE};
        auto state = std::make_unique<State>();
        eglBindAPI(EGL_OPENGL_API);
        state->context = eglCreateContext(state->display, nullptr, nullptr, attributes.data());
        if (state->context == nullptr) {
            fail("EGL cannot make an OpenGL 3.3 core context");
        }
        HeadlessContext made(std::move(state));
        or_throw(made.make_current());
        return made;
    });
}

HeadlessContext::HeadlessContext(std::unique_ptr<State> state) : state_(std::move(state)) {}
HeadlessContext::HeadlessContext(HeadlessContext&&) noexcept = default;
HeadlessContext& HeadlessContext::operator=(HeadlessContext&&) noexcept = default;
HeadlessContext::~HeadlessContext() = default;

Result<void> HeadlessContext::make_current() const {
    return guarded([this] {
        if (eglMakeCurrent(state_->display, nullptr, nullptr, state_->context) == EGL_FALSE) {
            fail("EGL cannot make the context current");
        }
    });
}

Procedure HeadlessContext::load(const char* name) { return eglGetProcAddress(name); }

} // namespace cubist::gl
