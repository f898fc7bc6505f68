#pragma once

#include "geyser/figure.hpp"

namespace cubist::geyser {

/// Applies the stretch to the corners, and drops the faces without area.
[[nodiscard]] java::Element settled(java::Element element);

/// Moves a box by a matrix in blocks. False if that shears it, which a box cannot show.
bool transform(Box& box, const Affine& matrix);

/// Turns a box as a block state does. Its faces change sides, so an upright box stays upright.
void turn(Box& box, glm::ivec3 quarter_turns, bool uv_lock);

} // namespace cubist::geyser
