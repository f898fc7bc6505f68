#pragma once

#include "cli/arguments.hpp"

namespace cubist::cli {

/// A folder, or an archive that is not a model itself.
[[nodiscard]] bool is_pack(const std::string& path);

/// Draws every model of the pack that the command names, as icons in a folder or as one contact
/// sheet. A model that fails costs only its own picture, and the exit status that is returned.
int render_pack(const RenderCommand& command);

} // namespace cubist::cli
