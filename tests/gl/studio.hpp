#pragma once

#include "base/failure.hpp"
#include "cubist/gl/canvas.hpp"
#include "cubist/gl/headless.hpp"
#include "cubist/model/model_builder.hpp"
#include "cubist/scene/scene.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"

#include <optional>

namespace cubist::test {

/// Faces +Z. At the default size it fills a studio's picture.
[[nodiscard]] Quad square(glm::vec3 center = {}, float half = 1, float repeats = 1);

[[nodiscard]] Material unlit(glm::vec4 color = glm::vec4(1), AlphaMode mode = AlphaMode::opaque);
[[nodiscard]] Texture plain_texture(Rgba color, int side = 4);

/// One quad. The first texture is the material's own.
[[nodiscard]] Model sheet(Material material, std::vector<Texture> textures = {},
                          const Quad& quad = square());

/// One quad after another, each with its material.
[[nodiscard]] Model sheets(const std::vector<std::pair<Material, Quad>>& layers);

/// The pixels in which some channel differs by more than the tolerance.
[[nodiscard]] int differences(const Image& left, const Image& right, int tolerance = 0);
[[nodiscard]] int covered(const Image& image);

/// Matches an `Rgba` that is as near as rounding leaves it.
inline auto is_color(double r, double g, double b, double a = 255) {
    return is_near(Rgba(glm::round(glm::dvec4(r, g, b, a))), 3);
}
inline auto is_grey(double share) { return is_color(255 * share, 255 * share, 255 * share); }

/// A scene and all that it takes to draw it. The camera looks along -Z, orthographically, at the
/// square from -1 to 1.
class Studio : public testing::Test {
protected:
    static constexpr int side = 64;

    explicit Studio(std::shared_ptr<Executor> executor = nullptr)
        : library({.scan = Scan::nothing, .executor = std::move(executor)}) {}

    [[nodiscard]] static gl::Renderer make_renderer(const gl::RendererOptions& options = {});
    [[nodiscard]] static gl::Canvas make_canvas(int samples = 1);
    [[nodiscard]] static Camera front_camera();

    Instance show(const ModelPtr& model, const Transform& transform = {});
    Instance show(Model model, const Transform& transform = {});

    /// Also sets `stats`.
    Image picture(const gl::DrawOptions& options = {});
    Rgba middle(const gl::DrawOptions& options = {});

    /// The picture of that model, which is taken away again.
    Image picture_of(Model model, const Transform& transform = {},
                     const gl::DrawOptions& options = {});
    Rgba middle_of(Model model, const Transform& transform = {},
                   const gl::DrawOptions& options = {});

    gl::HeadlessContext context = or_throw(gl::HeadlessContext::create());
    gl::Canvas canvas = make_canvas();
    gl::Renderer renderer = make_renderer();
    Library library;
    Scene scene{library};
    Camera camera = front_camera();
    glm::vec4 background{0};
    gl::FrameStats stats;
};

} // namespace cubist::test
