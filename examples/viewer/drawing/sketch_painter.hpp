#pragma once

#include "drawing/sketch.hpp"

namespace viewer {

/// Draws sketches, blended and without writing depth. It needs a current context throughout.
class SketchPainter {
public:
    SketchPainter();
    SketchPainter(const SketchPainter&) = delete;
    SketchPainter& operator=(const SketchPainter&) = delete;
    ~SketchPainter();

    void draw(const Sketch& sketch, const glm::mat4& to_clip, bool tests_depth) const;

private:
    unsigned program_ = 0;
    unsigned vertex_array_ = 0;
    unsigned buffer_ = 0;
};

} // namespace viewer
