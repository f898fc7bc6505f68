#pragma once

#include "formats/bedrock/geometry.hpp"

namespace cubist::bedrock {

/// What a bone passes to its shapes.
struct ShapeSetting {
    glm::vec2 canvas{0};
    glm::vec3 pivot{0};
    /// From model space to the bone's frame, with its bind pose.
    Affine to_bone;
    float inflate = 0;
    bool mirror = false;
};

void read_cube(Json cube, const ShapeSetting& setting, Shapes& shapes);
void read_poly_mesh(Json mesh, const ShapeSetting& setting, Shapes& shapes);
[[nodiscard]] TextureMesh read_texture_mesh(Json mesh, const ShapeSetting& setting);

} // namespace cubist::bedrock
