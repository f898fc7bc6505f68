#pragma once

#include "cubist/base/files.hpp"
#include "cubist/base/limits.hpp"

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cubist {

class OpenFile;

/// A tree of files: a folder, an archive, or whatever a host has.
///
/// Paths are UTF-8, relative and normal: `assets/demo/models/fan.bbmodel`. Several threads call a
/// source at once.
class Source {
public:
    virtual ~Source() = default;

    /// What diagnostics call the pack.
    [[nodiscard]] virtual std::string name() const = 0;

    /// The path of every file in and below `folder`, which is empty or ends in a slash. Any order.
    [[nodiscard]] virtual std::vector<std::string> list(std::string_view folder) const = 0;

    [[nodiscard]] virtual bool contains(std::string_view path) const = 0;

    /// Fails, before reading, for a file larger than `max_bytes`.
    [[nodiscard]] virtual Result<Bytes> read(std::string_view path,
                                             std::size_t max_bytes) const = 0;

    /// A large file, to be read in parts. Null leaves the file, and any error, to `read`.
    [[nodiscard]] virtual std::shared_ptr<const OpenFile> open(std::string_view /*path*/) const {
        return nullptr;
    }

    /// The path of a file that `path` stands for though `list` would not show it, even in another
    /// letter case. Few sources have any.
    [[nodiscard]] virtual std::optional<std::string> find(std::string_view /*path*/) const {
        return std::nullopt;
    }

    /// Where a file lies, if it is a file of its own on disk. Otherwise empty.
    [[nodiscard]] virtual std::filesystem::path on_disk(std::string_view /*path*/) const {
        return {};
    }
};

using SourcePtr = std::shared_ptr<const Source>;

/// A folder, or a zip under any extension (`.jar`, `.mcpack`). Links that lead out of a folder are
/// not followed.
[[nodiscard]] Result<SourcePtr> open_source(const std::filesystem::path& path,
                                            const Limits& limits = {});

/// A zip held in memory. An entry whose name is not UTF-8 answers to both its Shift-JIS and its GBK
/// reading.
[[nodiscard]] Result<SourcePtr> open_zip(std::string name, Bytes archive,
                                         const Limits& limits = {});

/// Files by path.
using FileMap = std::map<std::string, Bytes, std::less<>>;

[[nodiscard]] SourcePtr make_memory_source(std::string name, FileMap files);

} // namespace cubist
