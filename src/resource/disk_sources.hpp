#pragma once

#include "cubist/resource/source.hpp"

#include <filesystem>

namespace cubist {

// These throw a `Failure`.

[[nodiscard]] SourcePtr open_folder(const std::filesystem::path& folder);
[[nodiscard]] SourcePtr open_zip_file(const std::filesystem::path& file, const Limits& limits);

/// What a file outside any pack may read: its folder and below, and images and material files from
/// up to two folders higher (`../textures/x.png`). Paths start at the root of the file system,
/// and nothing is listed.
[[nodiscard]] SourcePtr open_surroundings(const std::filesystem::path& folder);

} // namespace cubist
