#include "ui/window.hpp"

#include "drawing/gl.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <utility>

namespace viewer {
namespace {

cubist::Error glfw_failure() {
    const char* description = nullptr;
    glfwGetError(&description);
    cubist::Error failure = cubist::error(description != nullptr ? description : "GLFW failed");
    glfwTerminate();
    return failure;
}

Window& owner_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

} // namespace

cubist::Result<std::unique_ptr<Window>> Window::open(glm::ivec2 size) {
    if (glfwInit() == GLFW_FALSE) {
        return glfw_failure();
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow* handle = glfwCreateWindow(size.x, size.y, "cubist", nullptr, nullptr);
    if (handle == nullptr) {
        return glfw_failure();
    }
    return std::make_unique<Window>(handle);
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(handle_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");

    glfwSetWindowUserPointer(handle_, this);
    glfwSetKeyCallback(handle_, [](GLFWwindow* window, int key, int, int action, int) {
        if (action != GLFW_REPEAT) {
            owner_of(window).typed_.emplace_back(KeyEvent{key, action});
        }
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* window, Character character) {
        owner_of(window).typed_.emplace_back(character);
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* window, int count, const char** paths) {
        owner_of(window).drops_.assign(paths, paths + count);
    });
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

cubist::gl::Procedure Window::load(const char* name) { return glfwGetProcAddress(name); }

bool Window::should_close() const { return glfwWindowShouldClose(handle_) == GLFW_TRUE; }

float Window::text_scale() const {
    float scale = 1;
    int units = 1;
    int pixels = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    glfwGetWindowSize(handle_, &units, nullptr);
    glfwGetFramebufferSize(handle_, &pixels, nullptr);
    return pixels > 0 ? scale * static_cast<float>(units) / static_cast<float>(pixels) : scale;
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) {
        glfwSetWindowTitle(handle_, title.c_str());
    }
}

void Window::gather_input(bool is_moving) {
    constexpr double longest_wait = 0.15;
    const bool is_hidden = glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE;
    if (!is_hidden && (is_moving || busy_frames_ > 0)) {
        --busy_frames_;
        glfwPollEvents();
    } else {
        const double start = glfwGetTime();
        glfwWaitEventsTimeout(longest_wait);
        busy_frames_ = glfwGetTime() - start < longest_wait ? 3 : 0;
    }
    busy_frames_ = std::max(busy_frames_, typed_.empty() ? 0 : 3);
    pass_on_typing();
}

/// This ImGui sees only the keys' state at each frame, and would miss a tap within a slow one. So
/// a frame gets one change of a key, or else a run of typing into a text field.
void Window::pass_on_typing() {
    const ImGuiIO& io = ImGui::GetIO();
    bool is_typing = io.WantTextInput && !io.KeyCtrl && !io.KeySuper;
    for (bool is_first = true; !typed_.empty(); is_first = false, typed_.pop_front()) {
        if (const auto* character = std::get_if<Character>(&typed_.front())) {
            ImGui_ImplGlfw_CharCallback(handle_, *character);
            continue;
        }
        const auto [key, action] = std::get<KeyEvent>(typed_.front());
        const bool is_printable = key < GLFW_KEY_ESCAPE;
        is_typing = is_typing && is_printable;
        if (!is_first && !is_typing) {
            return;
        }
        ImGui_ImplGlfw_KeyCallback(handle_, key, 0, action, 0);
    }
}

std::vector<std::filesystem::path> Window::take_drops() { return std::exchange(drops_, {}); }

void Window::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Window::begin_scene(glm::vec2 corner, glm::vec2 size) {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec4 units(corner.x, io.DisplaySize.y - corner.y - size.y, size);
    const glm::ivec4 pixels(glm::round(units * io.DisplayFramebufferScale.x));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(pixels.x, pixels.y, pixels.z, pixels.w);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(handle_);
}

} // namespace viewer
