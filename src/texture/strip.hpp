#pragma once

#include "cubist/base/math.hpp"

#include <algorithm>
#include <cmath>

namespace cubist {

/// How many frames Blockbench sees in an image that is taller than its UV canvas. At least 1.
[[nodiscard]] inline int strip_cells(glm::vec2 canvas, glm::vec2 image) {
    const float cells = std::ceil(canvas.x / canvas.y * (image.y / image.x) - 0.05F);
    return cells > 1 ? static_cast<int>(std::min(cells, image.y)) : 1;
}

} // namespace cubist
