#pragma once

#include "cubist/resource/pack_stack.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cubist {

/// Where in a source a pack lies.
struct PackLayout {
    /// Empty, or the one folder around the pack, with its slash.
    std::string root;
    /// It has no `assets/<namespace>/` folders.
    bool is_bedrock = false;
    /// Anything in the source has the look of a pack.
    bool is_pack = true;
};

[[nodiscard]] PackLayout find_layout(const Source& source);

/// The resource pack format of the game's jar, which its `version.json` states.
[[nodiscard]] std::optional<int> format_of_game(const Source& source, const std::string& root);

/// The resource pack in an `.mcaddon` that holds its packs as zips. Any other source is returned as
/// it is. Throws a `Failure` if there are several.
[[nodiscard]] SourcePtr unwrap_add_on(SourcePtr source, const Limits& limits);

/// What is said of a source that holds no pack.
inline constexpr std::string_view not_a_pack =
    "not a pack: it has no assets folder or pack.mcmeta, and no Bedrock manifest.json";

/// The folders, each with its slash, that a `pack.mcmeta` lays over its pack for that format, or
/// what is wrong with their entries. Throws a `Failure` if the file as a whole is bad.
[[nodiscard]] std::vector<Result<std::string>> overlay_folders(File metadata, int pack_format,
                                                               const Limits& limits);

struct EnclosingPack {
    std::filesystem::path root;
    Key key;
};

/// The Java or Bedrock pack that a file on disk is part of. `file` is absolute and normal.
[[nodiscard]] std::optional<EnclosingPack> find_enclosing_pack(const std::filesystem::path& file);

} // namespace cubist
