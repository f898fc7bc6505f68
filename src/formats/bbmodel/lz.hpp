#pragma once

#include "cubist/base/files.hpp"
#include "cubist/base/limits.hpp"

#include <string_view>

// The container of Blockbench's backups: `<lz>`, then LZ-UTF8 data as a "StorageBinaryString".

namespace cubist::bbmodel {

[[nodiscard]] bool is_compressed(std::string_view file);

/// Fails for damaged data, and before the text passes `Limits::file_bytes`.
[[nodiscard]] Bytes decompress(std::string_view file, const Limits& limits);

} // namespace cubist::bbmodel
