#pragma once

#include "cubist/gl/renderer.hpp"
#include "drawing/sketch_painter.hpp"
#include "state/viewer.hpp"

namespace viewer {

/// Draws what a viewer shows: backdrop, scene and overlays. It needs a current context throughout.
class Studio {
public:
    Studio(cubist::gl::ProcedureLoader load, cubist::gl::Renderer renderer)
        : load_(load), renderer_(std::move(renderer)) {}

    [[nodiscard]] const cubist::Backend& backend() const { return renderer_; }

    /// Into the bound framebuffer and viewport, which the caller has cleared. A bare picture has
    /// no backdrop and no grid.
    cubist::Result<cubist::gl::FrameStats> draw(Viewer& viewer, bool is_bare = false);

    /// Writes a PNG.
    [[nodiscard]] cubist::Result<void> photograph(Viewer& viewer, glm::ivec2 size,
                                                  const std::filesystem::path& file);

private:
    cubist::gl::ProcedureLoader load_;
    cubist::gl::Renderer renderer_;
    SketchPainter painter_;
};

} // namespace viewer
