#pragma once

#include "cubist/pipeline/library.hpp"

#include <filesystem>
#include <vector>

namespace cubist {

/// A library's packs and pipelines: all that a session is made from.
class Setup {
public:
    void add(const std::filesystem::path& path, PackOptions options);
    void add(SourcePtr source, PackOptions options);
    void clear();

    /// Throws a `Failure` if there is no such file.
    [[nodiscard]] Key add_file(const std::filesystem::path& file);

    [[nodiscard]] const PipelineRegistry& pipelines() const { return pipelines_; }
    [[nodiscard]] PipelineRegistry& change_pipelines();

    /// Counts every change, and those to the pipelines.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    [[nodiscard]] std::uint64_t pipelines_version() const { return pipelines_version_; }

    /// Opens each folder and zip anew.
    [[nodiscard]] std::shared_ptr<const LoadSession> open(const LibraryOptions& options,
                                                          std::vector<Diagnostic>& problems) const;

private:
    struct Mount {
        std::filesystem::path path;
        /// Null if it is to be opened from `path`.
        SourcePtr source;
        PackOptions options;
    };

    void add(Mount mount);
    void add_once(Mount mount);

    std::vector<Mount> mounts_;
    PipelineRegistry pipelines_ = PipelineRegistry::built_in();
    std::uint64_t version_ = 1;
    std::uint64_t pipelines_version_ = 0;
};

} // namespace cubist
