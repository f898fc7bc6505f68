#pragma once

#include "blocks/connections.hpp"
#include "formats/java/baked_model.hpp"

#include <vector>

namespace cubist::blocks {

/// A baked model whose faces may still connect.
struct Shape : java::BakedModel {
    /// In the order of their faces.
    std::vector<Connection> connections;
    /// Where a loader replaces the model's own.
    std::optional<Display> display;

    void append(Shape other, const Limits& limits);

    /// As a block state does: about the block's centre, with cull faces and connections.
    void turn(glm::ivec3 quarter_turns, bool uv_lock);

    /// Moves the faces and nothing else.
    void transform(const Affine& matrix);

    /// Gives each connected face its texture for good.
    void connect(Neighbors neighbors);

    /// Multiplies the colour of each face that has a tint index, which it then loses.
    void tint(FunctionRef<Rgba(int index)> color_of);
};

/// How a block state turns a model. Built from whole numbers, so that faces stay on the grid.
[[nodiscard]] glm::mat3 state_rotation(glm::ivec3 quarter_turns);

/// Where u and v grow on a side whose UVs are the default.
struct SideAxes {
    glm::ivec3 right;
    glm::ivec3 down;

    [[nodiscard]] glm::ivec3 along(glm::ivec2 step) const { return step.x * right + step.y * down; }
};

[[nodiscard]] SideAxes axes_of(Direction side);

/// The side that a vector points at most.
[[nodiscard]] Direction nearest_side(glm::vec3 vector);

/// Whether a face lies on that side of its block.
[[nodiscard]] bool lies_on(const java::BakedFace& face, Direction side);

} // namespace cubist::blocks
