#include "base/failure.hpp"
#include "cli/commands.hpp"
#include "cli/crowd.hpp"
#include "cli/open_model.hpp"
#include "cli/simulation.hpp"
#include "cubist/gl/canvas.hpp"
#include "cubist/gl/headless.hpp"

#include <fmt/core.h>

#include <chrono>

namespace cubist::cli {
namespace {

constexpr double frame_seconds = 1.0 / 60;

using Clock = std::chrono::steady_clock;

double milliseconds(Clock::duration duration) {
    return std::chrono::duration<double, std::milli>(duration).count();
}

Transform display_transform(const Model& model, std::optional<DisplaySlot> slot) {
    return slot ? (Placement{} * model.display.matrix(*slot)).transform() : Transform{};
}

glm::vec3 view_direction(const RenderCommand& command, const OpenModel& open) {
    if (command.view) {
        const glm::vec2 angles = glm::radians(*command.view);
        return rotation_zyx({-angles.y, angles.x, 0}) * glm::vec3(0, 0, 1);
    }
    return command.display ? glm::vec3(0, 0, 1) : usual_view(*open.library, open.request.key);
}

/// Brings a model's behaviour and flipbooks to that time, in the game's ticks.
void run_up_to(Scene& scene, double time) {
    const int ticks = static_cast<int>(std::clamp(std::ceil(time * 20), 1.0, 10'000.0));
    for (int tick = 0; tick < ticks; ++tick) {
        scene.advance(time / ticks);
    }
}

} // namespace

int run(const RenderCommand& command) {
    const OpenModel open(command.model);
    const gl::HeadlessContext context = or_throw(gl::HeadlessContext::create());
    const int samples = command.frames > 0 ? 1 : 4;
    gl::Canvas canvas =
        or_throw(gl::Canvas::create(gl::HeadlessContext::load, command.size, samples));
    gl::Renderer renderer = or_throw(gl::Renderer::create(gl::HeadlessContext::load));

    Scene scene(*open.library);
    Crowd crowd = make_crowd(scene, open.request, open.clip, command.instances,
                             display_transform(*open.model, command.display), command.model.time);
    or_throw(scene.add_to_renderer(crowd.instances, renderer));
    if (command.physics) {
        simulate_up_to(scene, command.model.time, open.request.key, crowd);
    } else {
        run_up_to(scene, command.model.time);
    }
    const Camera camera =
        Camera::framing(crowd.bounds, view_direction(command, open),
                        static_cast<float>(command.size.x) / static_cast<float>(command.size.y));

    for (std::size_t frame = 0; frame < std::max<std::size_t>(command.frames, 1); ++frame) {
        const Clock::time_point start = Clock::now();
        scene.advance(frame == 0 ? 0 : frame_seconds);
        const Clock::time_point posed = Clock::now();
        canvas.clear();
        const gl::FrameStats stats = or_throw(renderer.draw(scene, camera));
        canvas.finish();
        if (command.frames > 0) {
            fmt::print(
                "frame {}: {:.2f} ms ({:.2f} posing), {} instances, {} triangles, {} draw call{}\n",
                frame + 1, milliseconds(Clock::now() - start), milliseconds(posed - start),
                stats.instances, stats.triangles, stats.draw_calls,
                stats.draw_calls == 1 ? "" : "s");
        }
    }
    or_throw(write_file(command.output, or_throw(encode_png(canvas.read()))));
    return 0;
}

} // namespace cubist::cli
