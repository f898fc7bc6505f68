#pragma once

#include "state/viewer.hpp"

namespace viewer {

/// Fills the current window: it takes the pointer's drags and clicks, and shows any error on top.
void draw_viewport(Viewer& viewer);

} // namespace viewer
