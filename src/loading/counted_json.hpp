#pragma once

#include "cubist/loading/load_context.hpp"
#include "resource/json.hpp"

// For formats in which one load can pull in many files, or read one part many times. These
// functions throw a `Failure`.

namespace cubist {

/// Parses a file, and spends steps for its size.
[[nodiscard]] JsonDocument parse_counted(const LoadContext& context, File file);

/// An array or object, once it has passed `Limits::list_entries` and its steps have been spent.
[[nodiscard]] Json counted_list(const LoadContext& context, Json list, std::size_t steps_an_entry);

} // namespace cubist
