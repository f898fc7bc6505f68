#pragma once

#include "cubist/base/math.hpp"
#include "cubist/gl/renderer.hpp"

#include <deque>
#include <filesystem>
#include <memory>
#include <string>
#include <variant>
#include <vector>

struct GLFWwindow;

namespace viewer {

/// A GLFW window with a current OpenGL context and Dear ImGui. There can be one at a time.
class Window {
public:
    /// Fails if there is no display, or none that offers OpenGL 3.3.
    [[nodiscard]] static cubist::Result<std::unique_ptr<Window>> open(glm::ivec2 size);

    /// Takes the window over.
    explicit Window(GLFWwindow* handle);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] static cubist::gl::Procedure load(const char* name);

    [[nodiscard]] bool should_close() const;
    /// How much larger than usual text should be, in the window's own units.
    [[nodiscard]] float text_scale() const;
    void set_title(const std::string& title);

    /// Takes in input. Unless `is_moving`, it first waits a little for some.
    void gather_input(bool is_moving);
    /// The files that were dropped on it since the last call.
    [[nodiscard]] std::vector<std::filesystem::path> take_drops();

    static void begin_frame();
    /// Clears the window and sets the viewport, which is given from the top left in its units.
    static void begin_scene(glm::vec2 corner, glm::vec2 size);
    /// Draws the panels over the scene and shows the result.
    void end_frame();

private:
    struct KeyEvent {
        int key = 0;
        int action = 0;
    };
    using Character = unsigned;

    void pass_on_typing();

    GLFWwindow* handle_;
    std::string title_;
    std::deque<std::variant<KeyEvent, Character>> typed_;
    std::vector<std::filesystem::path> drops_;
    /// Panels take a few frames to settle after input.
    int busy_frames_ = 3;
};

} // namespace viewer
