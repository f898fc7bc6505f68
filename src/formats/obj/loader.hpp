#pragma once

#include "cubist/loading/load_context.hpp"

namespace cubist::obj {

/// Wavefront OBJ with its MTL files.
///
/// Materials keep their names, and Forge's `map_Kd #name` gives a placeholder texture named
/// `#name`. A file of several objects or groups has a bone for each name.
[[nodiscard]] Model load(LoadContext& context);

} // namespace cubist::obj
