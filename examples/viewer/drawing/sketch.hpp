#pragma once

#include "cubist/base/bounds.hpp"

#include <vector>

namespace viewer {

/// Coloured lines and triangles in the world. Colours are sRGB, with straight alpha.
struct Sketch {
    struct Point {
        glm::vec3 position{0};
        glm::vec4 color{1};
    };

    /// Two points each.
    std::vector<Point> lines;
    /// Three points each.
    std::vector<Point> triangles;

    void add_line(glm::vec3 from, glm::vec3 to, glm::vec4 color);
    void add_box(const cubist::Bounds& box, glm::vec4 color);
    /// Three short lines along the axes.
    void add_cross(glm::vec3 center, float reach, glm::vec4 color);
    /// A level disc that fades out towards its rim.
    void add_patch(glm::vec3 center, float radius, glm::vec4 color);
    /// A level grid through the origin, in a spacing that suits the box. It fades out around it.
    void add_grid(const cubist::Bounds& around, glm::vec4 color);
    /// Fills clip space, from the top down.
    void add_gradient(glm::vec3 top, glm::vec3 middle, glm::vec3 bottom);
};

} // namespace viewer
