#pragma once

#include "cubist/base/files.hpp"
#include "cubist/resource/open_file.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>

namespace cubist {

using OpenFilePtr = std::shared_ptr<const OpenFile>;

[[nodiscard]] OpenFilePtr open_in_memory(Bytes bytes);

/// Any other is quicker to read whole.
[[nodiscard]] bool is_large_file(const std::filesystem::path& path);

/// Null if it does not open.
[[nodiscard]] OpenFilePtr open_on_disk(const std::filesystem::path& path);

/// Reads all of the file, a little at a time. Throws a `Failure`.
[[nodiscard]] std::uint64_t hash_file(const OpenFile& file);

} // namespace cubist
