#include "drawing/studio.hpp"

#include "cubist/gl/canvas.hpp"
#include "drawing/overlays.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace viewer {

cubist::Result<cubist::gl::FrameStats> Studio::draw(Viewer& viewer, bool is_bare) {
    const cubist::Scene& scene = viewer.workspace().scene();
    const cubist::Camera camera = viewer.camera();
    const glm::mat4 to_clip = glm::translate(camera.view_projection(), glm::vec3(-camera.position));

    if (!is_bare) {
        painter_.draw(sketch_backdrop(viewer), glm::mat4(1), false);
    }
    cubist::Result<cubist::gl::FrameStats> stats = renderer_.draw(scene, camera);
    if (viewer.settings().wireframe) {
        renderer_.draw(scene, camera, {.wireframe = glm::vec4(0.04F, 0.05F, 0.1F, 0.85F)});
    }
    if (!is_bare) {
        painter_.draw(sketch_ground(viewer), to_clip, true);
    }
    painter_.draw(sketch_guides(viewer), to_clip, false);
    return stats;
}

cubist::Result<void> Studio::photograph(Viewer& viewer, glm::ivec2 size,
                                        const std::filesystem::path& file) {
    return cubist::gl::Canvas::create(load_, size, 4)
        .and_then([&](cubist::gl::Canvas canvas) {
            canvas.clear();
            return draw(viewer, viewer.settings().clear_screenshots).and_then([&](const auto&) {
                return cubist::encode_png(canvas.read());
            });
        })
        .and_then([&](const cubist::Bytes& png) { return cubist::write_file(file, png); });
}

} // namespace viewer
