#pragma once

#include "cubist/loading/load_context.hpp"

namespace cubist::pmx {

/// PMX 2.0 and 2.1.
[[nodiscard]] Model load(LoadContext& context);

/// The first PMX, by name, in a zip.
[[nodiscard]] Model load_archive(LoadContext& context);

/// A VMD motion, as one clip that is named after the file.
[[nodiscard]] Animations load_motion(LoadContext& context);

} // namespace cubist::pmx
