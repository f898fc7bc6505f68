#pragma once

#include "state/viewer.hpp"
#include "ui/frame_log.hpp"

namespace viewer {

/// The crowd and what it costs, physics, and the backdrop.
void draw_scene_panel(Viewer& viewer, const FrameLog& frames);

} // namespace viewer
