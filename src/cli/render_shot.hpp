#pragma once

#include "cli/arguments.hpp"
#include "cubist/gl/canvas.hpp"
#include "cubist/gl/headless.hpp"
#include "cubist/scene/scene.hpp"

#include <vector>

// These throw a `Failure`.

namespace cubist::cli {

/// How a model is seen.
struct Shot {
    Camera camera;
    gl::DrawOptions options;
};

[[nodiscard]] Transform display_transform(const Model& model, std::optional<DisplaySlot> slot);

/// Appends the world positions of the vertices that a pose shows.
void add_points(const Model& model, const PoseView& pose, const Transform& transform,
                std::vector<glm::vec3>& points);

/// Frames the points as the command asks. `usual` is the model's `usual_view`.
[[nodiscard]] Shot frame_model(const RenderCommand& command, glm::ivec2 size, const Model& model,
                               glm::vec3 usual, std::span<const glm::vec3> points);

/// From just outside the corner that lies towards `usual`, so that the nearest instances are large
/// and all are in view.
[[nodiscard]] Camera frame_crowd(const Bounds& bounds, std::size_t count, glm::ivec2 size,
                                 glm::vec3 usual);

/// Draws scenes into images with a clear background, without a window.
class Darkroom {
public:
    /// A smooth picture has 16 samples a pixel, or 4 if it is very large. Otherwise it has one.
    Darkroom(glm::ivec2 size, bool is_smooth);

    [[nodiscard]] const Backend& backend() const { return renderer_; }

    /// Returns when the driver is done.
    gl::FrameStats draw(const Scene& scene, const Shot& shot);

    /// What was drawn last.
    [[nodiscard]] Image read();

private:
    bool is_doubled_;
    gl::HeadlessContext context_;
    gl::Canvas canvas_;
    gl::Renderer renderer_;
};

void write_png(const std::filesystem::path& path, const Image& image);

} // namespace cubist::cli
