#pragma once

#include "cubist/loading/load_context.hpp"

namespace cubist::gltf {

/// glTF 2.0, as JSON or as GLB whatever the file is called.
[[nodiscard]] Model load(LoadContext& context);

} // namespace cubist::gltf
