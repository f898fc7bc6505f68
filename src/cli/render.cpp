#include "animation/ticks.hpp"
#include "base/failure.hpp"
#include "cli/commands.hpp"
#include "cli/open_model.hpp"
#include "cli/progress_bar.hpp"
#include "cli/render_pack.hpp"
#include "cli/render_shot.hpp"
#include "cli/simulation.hpp"
#include "cubist/animation/clip_sampler.hpp"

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
class Sitting {
public:
    explicit Sitting(const RenderCommand& command)
        : command_(command), open_(command.model), size_(command.size.value_or(usual_size)),
          transform_(display_transform(*open_.model, command.display)),
          darkroom_(size_, command.frames == 0 || command.writes_folder), scene_(*open_.library),
          crowd_(make_crowd(scene_, open_.request, open_.clip, command.instances, transform_,
                            command.model.time)) {
        or_throw(scene_.add_to_renderer(crowd_.instances, darkroom_.backend()));
        if (command.physics) {
            simulate_up_to(scene_, command.model.time, open_.request.key, crowd_);
        } else {
            pass_in_ticks(command.model.time,
                          [this](double tick) { or_throw(scene_.advance(tick)); });
        }
    }

    void write_picture() {
        const Shot shot = frame(0);
        for (std::size_t index = 0; index < std::max<std::size_t>(command_.frames, 1); ++index) {
            const Clock::time_point start = Clock::now();
            or_throw(scene_.advance(index == 0 ? 0 : 1 / command_.fps.value_or(60)));
            const Clock::time_point posed = Clock::now();
            const gl::FrameStats stats = darkroom_.draw(scene_, shot);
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
        const Shot shot = frame(static_cast<double>(count - 1) / fps);
        const std::size_t digits = std::max<std::size_t>(std::to_string(count - 1).size(), 4);
        ProgressBar bar;
        for (std::size_t index = 0; index < count; ++index) {
            bar.show({"Drawing", index, count});
            or_throw(scene_.advance(index == 0 ? 0 : 1 / fps));
            darkroom_.draw(scene_, shot);
            write(command_.output / fmt::format("{:0{}}.png", index, digits));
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

    /// Around the present pose, and those of the clip for that many seconds more.
    [[nodiscard]] std::vector<glm::vec3> points_of_one(double seconds) const {
        std::vector<glm::vec3> points;
        add_points(*open_.model, or_throw(scene_.pose(crowd_.instances.front())), transform_,
                   points);
        constexpr double most_points = 4e6;
        const double samples =
            std::min({std::ceil(seconds * 30), 240.0,
                      std::floor(most_points / static_cast<double>(points.size() + 1))});
        ClipSampler sampler(open_.model, open_.clip);
        for (int sample = 1; sample <= samples; ++sample) {
            add_points(
                *open_.model,
                or_throw(sampler.at(command_.model.time + seconds * sample / samples)).view(),
                transform_, points);
        }
        return points;
    }

    [[nodiscard]] Shot frame(double seconds) const {
        const glm::vec3 usual = usual_view(*open_.library, open_.request.key);
        if (command_.instances == 1 || crowd_.bounds.empty()) {
            return frame_model(command_, size_, *open_.model, usual, points_of_one(seconds));
        }
        const bool has_own_view =
            command_.view || command_.display || command_.is_orthographic.value_or(false);
        return has_own_view || command_.instances <= largest_plain_crowd
                   ? frame_model(command_, size_, *open_.model, usual, corners_of(crowd_.bounds))
                   : Shot{frame_crowd(crowd_.bounds, command_.instances, size_, usual)};
    }

    const RenderCommand& command_;
    OpenModel open_;
    glm::ivec2 size_;
    Transform transform_;
    Darkroom darkroom_;
    Scene scene_;
    Crowd crowd_;
};

int refuse(std::string_view reason) {
    fmt::print(stderr, "error: {}\n", reason);
    return exit_usage;
}

int render(const RenderCommand& command) {
    const ModelArguments& model = command.model;
    if (is_pack(model.model)) {
        const bool asks_for_one_model = command.instances > 1 || command.frames > 0 ||
                                        command.fps || command.physics ||
                                        !model.animation.empty() || !model.state.empty();
        return asks_for_one_model ? refuse("--animation, --state, --instances, --frames, --fps and "
                                           "--physics need a model, not a pack")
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
