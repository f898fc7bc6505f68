#pragma once

#include "cubist/resource/pack_stack.hpp"

#include <cstdint>
#include <filesystem>
#include <vector>

namespace viewer {

/// In the order in which files that are dropped together are opened.
enum class FileKind : std::uint8_t { pack, model, animations, image, unknown };

/// Goes by the name, except that any folder is a pack.
[[nodiscard]] FileKind kind_of(const std::filesystem::path& path);

/// The path up to and with its last slash.
[[nodiscard]] std::string_view folder_of(const cubist::Key& key);

struct Pack {
    std::filesystem::path path;
    cubist::PackOptions options;
};

struct PackContents {
    Pack pack;
    /// Sorted.
    std::vector<cubist::Key> models;
};

/// Looks into a folder or zip, or the folder of a `pack.mcmeta` or `manifest.json`. One that has
/// models but not a pack's layout is mounted whole.
[[nodiscard]] cubist::Result<PackContents> inspect_pack(const std::filesystem::path& path,
                                                        int pack_format);

struct FolderEntry {
    std::filesystem::path path;
    bool is_folder = false;
};

/// Its folders and then the files that can be opened, each sorted, without hidden ones.
[[nodiscard]] cubist::Result<std::vector<FolderEntry>>
list_folder(const std::filesystem::path& folder);

/// `cubist-001.png` in the working folder, or the first such name that is free.
[[nodiscard]] std::filesystem::path unused_picture_path();

} // namespace viewer
