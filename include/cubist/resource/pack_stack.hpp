#pragma once

#include "cubist/resource/source.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cubist {

class PackLayers;
class ReadLog;

/// A file and where it came from.
struct File {
    Key key;
    std::string pack;
    /// The pack's place in the stack. Higher lies on top.
    std::size_t layer = 0;
    Bytes bytes;
};

struct PackOptions {
    /// Mounts the source's root as this namespace, as a Bedrock pack needs. Left empty, a Bedrock
    /// pack goes under `minecraft`, and any other gives `assets/<namespace>/`.
    std::string name_space;
    /// What diagnostics call the pack. Left empty, it is the source's own name, which for a folder
    /// or zip is the last part of its path.
    std::string name;
};

/// The newest Java resource pack format that cubist was checked against.
inline constexpr int default_pack_format = 79;

/// Packs laid on top of each other. The top one that has a file supplies it.
///
/// A zip inside a pack is a folder too: `demo:models/miku.mmd.zip/body.pmx`. Once built, a stack
/// can be read by any number of threads. Copies share their packs.
class PackStack {
public:
    /// `pack_format` selects the overlays of each `pack.mcmeta`. Without it, the format is
    /// that of the last of the game's jars to be pushed, or else the default.
    explicit PackStack(const Limits& limits = {}, std::optional<int> pack_format = {});

    /// Lays a pack on top, and its overlays on top of that. One folder around the whole pack is
    /// looked through. Returns what is wrong with it as a pack.
    std::vector<Diagnostic> push(const SourcePtr& source, const PackOptions& options = {});

    /// For the files of a folder that is no pack, whose keys are `file:` and their absolute paths.
    /// Only a load of such a file can read what surrounds it.
    Result<void> push_surroundings(const std::filesystem::path& folder);

    [[nodiscard]] const Limits& limits() const;
    [[nodiscard]] int pack_format() const;
    [[nodiscard]] bool contains(const Key& key) const;

    /// `key` if it exists, or else a file that differs from it in letter case only.
    [[nodiscard]] std::optional<Key> find(const Key& key) const;

    /// The name of the pack that supplies a file, or empty.
    [[nodiscard]] std::string pack_of(const Key& key) const;

    /// Where a file lies, if it is a file of its own on disk. Otherwise empty.
    [[nodiscard]] std::filesystem::path on_disk(const Key& key) const;

    [[nodiscard]] Result<File> read(const Key& key) const;

    /// The same file, to be read in parts, which spares a large one from being in memory at once.
    [[nodiscard]] Result<std::shared_ptr<const OpenFile>> open(const Key& key) const;

    /// Every pack's copy, lowest first, for files that add up.
    [[nodiscard]] std::vector<Result<File>> read_all(const Key& key) const;

    /// The keys, in all namespaces, whose path starts with `prefix`. Sorted, each once.
    [[nodiscard]] std::vector<Key> list(std::string_view prefix = {}) const;

    /// Why packs are missing from `list`: what their sources threw.
    [[nodiscard]] std::vector<Diagnostic> listing_errors() const;

    /// The keys of the files inside a zip, sorted.
    [[nodiscard]] Result<std::vector<Key>> list_archive(const Key& archive) const;

private:
    friend class ChangeFinder;
    friend class LoadContext;

    /// The same packs as far as the log's load reaches, noting each question and answer.
    [[nodiscard]] PackStack logging_to(ReadLog& log) const;

    std::shared_ptr<PackLayers> layers_;
    ReadLog* log_ = nullptr;
};

} // namespace cubist
