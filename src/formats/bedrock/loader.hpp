#pragma once

#include "cubist/loading/load_context.hpp"

namespace cubist::bedrock {

/// One geometry of a file, with the texture, clips and controllers that go by the file's name.
[[nodiscard]] Model load_geometry(LoadContext& context);

/// Whether the requested file is Bedrock geometry, for names that a Java model could have too.
[[nodiscard]] bool holds_geometry(const LoadContext& context);

/// A file of clips, controllers or both.
[[nodiscard]] Animations load_animations(LoadContext& context);

/// A client entity or an attachable, with all that it names in its pack.
[[nodiscard]] Model load_entity(LoadContext& context);

} // namespace cubist::bedrock
