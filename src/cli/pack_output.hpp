#pragma once

#include "cubist/loading/load_session.hpp"

#include <filesystem>
#include <mutex>
#include <set>
#include <vector>

// Where the pictures of a whole pack may go. These throw a `Failure`.

namespace cubist::cli {

/// The files on disk that a stack of packs is made of. Threads may share it.
class PackInputs {
public:
    /// `paths` are the folders and zips that the session was opened from.
    PackInputs(std::shared_ptr<const LoadSession> session, std::vector<std::filesystem::path> paths)
        : session_(std::move(session)), paths_(std::move(paths)) {}

    /// Fails if that file is one of them. Call it before writing one.
    void refuse(const std::filesystem::path& output) const;

private:
    std::shared_ptr<const LoadSession> session_;
    std::vector<std::filesystem::path> paths_;
    /// Listed only once an output is found to exist.
    mutable std::once_flag listed_;
    mutable std::set<std::filesystem::path> files_;
};

/// The key's own suffix stays, as `fan.json` and `fan.obj` may lie side by side. Fails if the key,
/// or a link in the folder, leads out of it.
[[nodiscard]] std::filesystem::path icon_path(const std::filesystem::path& folder, const Key& key);

} // namespace cubist::cli
