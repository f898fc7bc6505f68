#include "animation/ticks.hpp"
#include "base/failure.hpp"
#include "cli/commands.hpp"
#include "cli/open_model.hpp"
#include "cli/progress_bar.hpp"
#include "cli/render_pack.hpp"
#include "cli/render_shot.hpp"
#include "cli/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace cubist::cli {
namespace {

constexpr glm::ivec2 usual_size{1024, 768};

/// In a larger crowd that is framed whole, the figures are too small to see.
constexpr std::size_t largest_plain_crowd = 100;

using Clock = std::chrono::steady_clock;

double milliseconds(Clock::duration duration) {
    return std::chrono::duration<double, std::milli>(duration).count();
}

/// A model, or a crowd of it, at the command's time.
struct Cast {
    Cast(const RenderCommand& command, const OpenModel& open)
        : transform(display_transform(*open.model, command.display)), scene(*open.library),
          crowd(make_crowd(scene, open.request, open.clip, command.instances, transform,
                           command.model.time)) {
        for (const auto& [name, value] : command.variables) {
            for (const Instance instance : crowd.instances) {
                or_throw(scene.set_variable(instance, name, value));
            }
        }
        if (command.physics) {
            problems = simulate_up_to(scene, command.model.time, open.request.key, crowd);
        } else {
            pass_in_ticks(command.model.time,
                          [this](double tick) { or_throw(scene.advance(tick)); });
        }
        or_throw(scene.advance(0));
    }

    void add_points_of_first(std::vector<glm::vec3>& points) const {
        const Instance first = crowd.instances.front();
        add_points(*scene.model_of(first), or_throw(scene.pose(first)), transform, points);
    }

    Transform transform;
    Scene scene;
    Crowd crowd;
    std::vector<Diagnostic> problems;
};

/// Takes a cast's pictures.
class Sitting {
public:
    explicit Sitting(const RenderCommand& command)
        : command_(command), open_(command.model), size_(command.size.value_or(usual_size)),
          darkroom_(size_, command.frames == 0 || command.writes_folder), cast_(command, open_) {
        or_throw(cast_.scene.add_to_renderer(cast_.crowd.instances, darkroom_.backend()));
        std::ranges::for_each(cast_.problems, print_warning);
    }

    void write_picture() {
        const std::size_t count = std::max<std::size_t>(command_.frames, 1);
        const double step = 1 / command_.fps.value_or(60);
        const Shot shot = frame(count, step);
        for (std::size_t index = 0; index < count; ++index) {
            const Clock::time_point start = Clock::now();
            or_throw(cast_.scene.advance(index == 0 ? 0 : step));
            const Clock::time_point posed = Clock::now();
            const gl::FrameStats stats = darkroom_.draw(cast_.scene, shot);
            if (command_.frames > 0) {
                fmt::print("frame {}: {:.2f} ms ({:.2f} posing), {} instances, {} triangles, {} "
                           "draw call{}\n",
                           index + 1, milliseconds(Clock::now() - start),
                           milliseconds(posed - start), stats.instances, stats.triangles,
                           stats.draw_calls, stats.draw_calls == 1 ? "" : "s");
            }
        }
        write(command_.output);
    }

    void write_frames() {
        const double fps = command_.fps.value_or(30);
        const std::size_t count = command_.frames > 0 ? command_.frames : frames_in_clip(fps);
        const Shot shot = frame(count, 1 / fps);
        const std::size_t digits = std::max<std::size_t>(std::to_string(count - 1).size(), 4);
        const auto file_of = [&](std::size_t index) {
            return command_.output / fmt::format("{:0{}}.png", index, digits);
        };
        ProgressBar bar;
        for (std::size_t index = 0; index < count; ++index) {
            bar.show({"Drawing", index, count});
            or_throw(cast_.scene.advance(index == 0 ? 0 : 1 / fps));
            darkroom_.draw(cast_.scene, shot);
            write(file_of(index));
        }
        if (std::filesystem::exists(file_of(count))) {
            print_warning({.message = fmt::format("{} and any later frames are from an earlier run",
                                                  file_of(count).string())});
        }
    }

private:
    void write(const std::filesystem::path& path) {
        refuse_input(*open_.library, open_.request, path);
        write_png(path, darkroom_.read());
    }

    /// From the command's time to just before the end, so that the frames of a loop close up.
    [[nodiscard]] std::size_t frames_in_clip(double fps) const {
        constexpr double most = 100'000;
        const double count = std::ceil((open_.clip->length - command_.model.time) * fps - 1e-3);
        if (count < 1 || count > most) {
            fail(fmt::format("the clip is {} s long, which gives {} frames from --time on; say how "
                             "many with --frames",
                             open_.clip->length, count < 1 ? "no" : "too many"));
        }
        return static_cast<std::size_t>(count);
    }

    /// Around the poses of that many frames, which a second cast rehearses.
    [[nodiscard]] std::vector<glm::vec3> points_of_one(std::size_t frames, double step) const {
        std::vector<glm::vec3> points;
        cast_.add_points_of_first(points);
        if (frames > 1) {
            constexpr std::size_t most_points = 4'000'000;
            const std::size_t samples =
                std::clamp<std::size_t>(most_points / (points.size() + 1), 1, 240);
            Cast rehearsal(command_, open_);
            for (std::size_t left = frames - 1; left-- > 0;) {
                or_throw(rehearsal.scene.advance(step));
                if (left % (frames / samples + 1) == 0) {
                    rehearsal.add_points_of_first(points);
                }
            }
        }
        if (std::ranges::adjacent_find(points, std::not_equal_to()) == points.end()) {
            print_warning(
                {.file = open_.request.key,
                 .message =
                     "nothing shows: it has no surface, or no size until --set gives a query"});
        }
        return points;
    }

    [[nodiscard]] Shot frame(std::size_t frames, double step) const {
        const glm::vec3 usual = usual_view(*open_.library, open_.request.key);
        if (command_.instances == 1 || cast_.crowd.bounds.empty()) {
            return frame_model(command_, size_, *open_.model, usual, points_of_one(frames, step));
        }
        const bool has_own_view =
            command_.view || command_.display || command_.is_orthographic.value_or(false);
        return has_own_view || command_.instances <= largest_plain_crowd
                   ? frame_model(command_, size_, *open_.model, usual,
                                 corners_of(cast_.crowd.bounds))
                   : Shot{frame_crowd(cast_.crowd.bounds, command_.instances, size_, usual)};
    }

    const RenderCommand& command_;
    OpenModel open_;
    glm::ivec2 size_;
    Darkroom darkroom_;
    Cast cast_;
};

int refuse(std::string_view reason) {
    fmt::print(stderr, "error: {}\n", reason);
    return exit_usage;
}

int render(const RenderCommand& command) {
    const ModelArguments& model = command.model;
    if (is_pack(model.model)) {
        const bool asks_for_one_model =
            command.instances > 1 || command.frames > 0 || command.fps || command.physics ||
            !model.animation.empty() || !model.state.empty() || !command.variables.empty() ||
            !model.texture.empty() || !model.geometry.empty();
        return asks_for_one_model
                   ? refuse("--animation, --state, --set, --texture, --geometry, --instances, "
                            "--frames, --fps and --physics need a model, not a pack")
                   : render_pack(command);
    }
    if (!command.writes_folder) {
        if (command.fps && command.frames == 0) {
            return refuse("--fps writes numbered frames, so -o must be a folder");
        }
        Sitting(command).write_picture();
    } else if (model.animation.empty() && command.frames == 0) {
        return refuse(
            "-o must end in .png, unless --animation or --frames asks for numbered frames");
    } else {
        Sitting(command).write_frames();
    }
    return 0;
}

} // namespace

int run(const RenderCommand& command) {
    // An item definition may choose its model by the slot.
    RenderCommand in_slot = command;
    if (command.display) {
        in_slot.model.item.try_emplace("display_context", name_of(*command.display));
    }
    return render(in_slot);
}

} // namespace cubist::cli
