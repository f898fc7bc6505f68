// cubist-engine               opens a window; click a robot to knock it over
// cubist-engine -o OUT.png    plays a few seconds without a display, and saves the last frame
#include "game.hpp"
#include "graphics.hpp"

#include <cubist/gl/canvas.hpp>
#include <cubist/gl/headless.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <iostream>
#include <stdexcept>
#include <utility>

namespace {

constexpr glm::ivec2 usual_size{1280, 720};

cubist::Camera camera_for(glm::vec2 size) {
    return cubist::Camera::looking_at({0, 8, 19}, {0, 0, 2.6}, size.x / size.y, 0.56F);
}

GLFWwindow* open_window() {
    glfwSetErrorCallback([](int, const char* message) { std::cerr << message << '\n'; });
    if (glfwInit() == GLFW_FALSE) {
        throw std::runtime_error("there is no display: try -o OUT.png");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    GLFWwindow* window =
        glfwCreateWindow(usual_size.x, usual_size.y, "Click a robot", nullptr, nullptr);
    if (window == nullptr) {
        throw std::runtime_error("cannot open an OpenGL 3.3 window");
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return window;
}

void on_mouse_button(GLFWwindow* window, int button, int action, int /*modifiers*/) {
    if (button == GLFW_MOUSE_BUTTON_LEFT && action == GLFW_PRESS) {
        glm::ivec2 size;
        glm::dvec2 cursor;
        glfwGetWindowSize(window, &size.x, &size.y);
        glfwGetCursorPos(window, &cursor.x, &cursor.y);
        const glm::vec2 share = cursor / glm::dvec2(size);
        static_cast<engine::Game*>(glfwGetWindowUserPointer(window))
            ->shoot(camera_for(size).ray_through({2 * share.x - 1, 1 - 2 * share.y}));
    }
}

void play_in_window(cubist::Library& library) {
    GLFWwindow* window = open_window();
    auto renderer = cubist::gl::Renderer::create(glfwGetProcAddress).value();
    engine::Graphics graphics(renderer);
    engine::Game game(library, renderer);
    glfwSetWindowUserPointer(window, &game);
    glfwSetMouseButtonCallback(window, on_mouse_button);

    for (double last = glfwGetTime(); glfwWindowShouldClose(window) == GLFW_FALSE;) {
        glfwPollEvents();
        const double now = glfwGetTime();
        game.update(now - std::exchange(last, now));

        glm::ivec2 size;
        glfwGetFramebufferSize(window, &size.x, &size.y);
        graphics.draw(game, camera_for(glm::max(size, 1)), size);
        glfwSwapBuffers(window);
    }
}

void play_into_file(cubist::Library& library, const std::filesystem::path& file) {
    using cubist::gl::HeadlessContext;
    const auto context = HeadlessContext::create().value();
    auto canvas = cubist::gl::Canvas::create(HeadlessContext::load, usual_size, 4).value();
    auto renderer = cubist::gl::Renderer::create(HeadlessContext::load).value();
    engine::Graphics graphics(renderer);
    engine::Game game(library, renderer);

    const auto wait = [&game](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            game.update(1.0 / 60);
        }
    };
    const cubist::Camera camera = camera_for(usual_size);
    const auto shoot_at = [&](glm::dvec3 target) {
        game.shoot({camera.position, glm::normalize(target - camera.position)});
    };
    wait(120);
    shoot_at({1.3, 1.2, 5.9});
    wait(15);
    shoot_at({-2.7, 1.2, 8.6});
    wait(75);

    canvas.clear();
    graphics.draw(game, camera, usual_size);
    if (const auto saved = cubist::write_file(file, cubist::encode_png(canvas.read()).value());
        !saved) {
        throw std::runtime_error(saved.error().str());
    }
    std::cout << game.footsteps() << " footsteps, " << game.robots_down() << " robots down\n";
}

} // namespace

int main(int count, char** arguments) try {
    if (count != 1 && (count != 3 || std::string_view(arguments[1]) != "-o")) {
        std::cerr << "usage: cubist-engine [-o OUT.png]\n";
        return 2;
    }

    cubist::Library library({.log = [](const auto& problem) { std::cerr << problem << '\n'; }});
    library.add_pack(GAME_PACK);
    library.reload();
    if (count == 3) {
        play_into_file(library, arguments[2]);
    } else {
        play_in_window(library);
        glfwTerminate();
    }
    return 0;
} catch (const tl::bad_expected_access<cubist::Diagnostic>& failure) {
    std::cerr << failure.error() << '\n';
    return 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
