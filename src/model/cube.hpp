#pragma once

#include "cubist/base/direction.hpp"
#include "cubist/model/model_builder.hpp"

#include <array>
#include <vector>

namespace cubist {

/// (u0, v0, u1, v1). Reversed ends flip the picture.
using UvRect = glm::vec4;

/// One side of the box from `from` to `to`, which is inside out where `from > to`.
///
/// Seen from outside, u runs right and v down. On top v runs south, and underneath north. The
/// picture is then turned clockwise.
[[nodiscard]] Quad cube_face(glm::vec3 from, glm::vec3 to, Direction side, UvRect uv,
                             int quarter_turns = 0);

/// From 0 to 3.
[[nodiscard]] int quarter_turns_in(int degrees);

/// Minecraft's unfolded box, in texels and by `Direction`, for a box of `size` texels.
[[nodiscard]] std::array<UvRect, 6> box_uv(glm::vec2 offset, glm::vec3 size, bool mirrored);

/// A texture as a slab that fills the unit cube, upright when seen from the south: a front, a back,
/// and a wall wherever a texel that is not clear, in any frame, meets one that is. A texture
/// without pixels gets no walls.
[[nodiscard]] std::vector<Quad> extrude(const Texture& texture, const Limits& limits);

/// What that costs towards `Limits::load_steps`, without its faces.
[[nodiscard]] std::size_t steps_to_extrude(const Texture& texture);

} // namespace cubist
