#pragma once

#include "cubist/loading/load_context.hpp"
#include "formats/obj/chunk.hpp"

namespace cubist::obj {

/// Parses the context's file, a few megabytes at a time and those in parallel. Its positions and
/// triangles are within the limits.
[[nodiscard]] std::vector<Chunk> read_chunks(LoadContext& context);

} // namespace cubist::obj
