#pragma once

#include "cubist/base/result.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace cubist {

/// The content of a file, text or not.
using Bytes = std::string;

/// Reads a regular file of at most `max_bytes`.
[[nodiscard]] Result<Bytes> read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Creates the file's folder if need be. The file is replaced whole or not at all.
[[nodiscard]] Result<void> write_file(const std::filesystem::path& path, std::string_view content);

} // namespace cubist
