#pragma once

#include "state/viewer.hpp"

namespace viewer {

/// Play and pause, the clip's time with its keys and events, and a line for each layer.
void draw_timeline_panel(Viewer& viewer);

/// How many lines it takes.
[[nodiscard]] std::size_t timeline_panel_lines(const Viewer& viewer);

} // namespace viewer
