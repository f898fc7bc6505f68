#pragma once

#include <cubist/loading/load_context.hpp>

namespace modhost {

/// A format of the host's own: lines of digits, each the height of one flat tile in blocks.
[[nodiscard]] cubist::Result<cubist::Model> load_heightmap(cubist::LoadContext& context);

} // namespace modhost
