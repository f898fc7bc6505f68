#pragma once

#include "cubist/resource/source.hpp"

#include <filesystem>

namespace cubist {

// These throw a `Failure`.

[[nodiscard]] SourcePtr open_folder(const std::filesystem::path& folder);
[[nodiscard]] SourcePtr open_zip_file(const std::filesystem::path& file, const Limits& limits);

/// What a bare file may read: its folder and below, and the images and materials in a folder such
/// as `../textures` or `../../textures`. Paths start at the root of the file system, and nothing is
/// listed. `folder` is canonical.
[[nodiscard]] SourcePtr open_surroundings(const std::filesystem::path& folder);

/// The key of a canonical path that is in no pack.
[[nodiscard]] Key bare_key(const std::filesystem::path& path);

} // namespace cubist
