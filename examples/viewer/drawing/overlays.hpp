#pragma once

#include "drawing/sketch.hpp"
#include "state/viewer.hpp"

namespace viewer {

/// In clip space.
[[nodiscard]] Sketch sketch_backdrop(Viewer& viewer);

/// The grid and the patches of shade, which models hide.
[[nodiscard]] Sketch sketch_ground(Viewer& viewer);

/// Bounds, bones and bodies, which show through models.
[[nodiscard]] Sketch sketch_guides(Viewer& viewer);

} // namespace viewer
