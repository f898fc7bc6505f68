#pragma once

#include "cubist/loading/load_context.hpp"

namespace cubist::bbmodel {

/// A Blockbench project of any version, with its textures, clips and controllers.
[[nodiscard]] Model load(LoadContext& context);

} // namespace cubist::bbmodel
