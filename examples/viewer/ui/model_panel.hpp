#pragma once

#include "state/subject.hpp"

namespace viewer {

/// What the subject is, and its clips, block state, neighbours, morphs and Molang variables.
void draw_model_panel(Subject& subject);

} // namespace viewer
