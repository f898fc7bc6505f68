#pragma once

#include "formats/java/baked_model.hpp"

#include <bitset>

namespace cubist::blocks {

/// Some of the 16 by 16 squares on a side of a block. Opposite sides number them alike.
using Cover = std::bitset<256>;

/// The squares that a face fills whole: none, unless it is a rectangle on that side, facing out.
[[nodiscard]] Cover cover_of(const java::BakedFace& face, Direction side);

/// The squares that a neighbour on that side must fill to hide a face.
[[nodiscard]] Cover footprint_of(const java::BakedFace& face, Direction side);

/// A point of the block as seen on a side, from 0 to 1 along `tangents_of` that side.
[[nodiscard]] glm::vec2 on_side(glm::vec3 point, Direction side);

/// The two axes that run along a side.
[[nodiscard]] constexpr std::array<int, 2> tangents_of(Direction side) {
    constexpr std::array<std::array<int, 2>, 3> axes{{{0, 2}, {0, 1}, {1, 2}}};
    return axes[index_of(side) / 2];
}

} // namespace cubist::blocks
