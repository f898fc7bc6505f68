#pragma once

#include "cubist/pipeline/library.hpp"

#include <filesystem>
#include <vector>

namespace cubist {

/// A library's packs and pipelines: all that a session is made from.
class Setup {
public:
    explicit Setup(PipelineRegistry pipelines) : pipelines_(std::move(pipelines)) {}

    void add(const std::filesystem::path& path, PackOptions options);
    void add(SourcePtr source, PackOptions options);
    void clear();

    /// Throws a `Failure` if there is no such file.
    [[nodiscard]] Key add_file(const std::filesystem::path& file);

    [[nodiscard]] const PipelineRegistry& pipelines() const { return pipelines_; }
    [[nodiscard]] PipelineRegistry& pipelines() { return pipelines_; }

    [[nodiscard]] bool has_pipelines_of(const Setup& other) const {
        return pipelines_.is_same_as(other.pipelines_);
    }

    /// Whether it is a copy of `other`, and neither has changed since.
    [[nodiscard]] bool is_same_as(const Setup& other) const {
        return mount_changes_ == other.mount_changes_ && has_pipelines_of(other);
    }

    struct Opened {
        std::shared_ptr<const LoadSession> session;
        std::vector<Diagnostic> problems;
        /// Of those, the errors of the packs that are there and do not open.
        std::vector<Diagnostic> damaged;
    };

    /// Opens each folder and zip anew.
    [[nodiscard]] Opened open(const LibraryOptions& options) const;

private:
    struct Mount {
        std::filesystem::path path;
        /// Null if it is to be opened from `path`.
        SourcePtr source;
        PackOptions options;
        /// `path` is no pack, but the folder of bare files.
        bool is_bare = false;
    };

    void add(Mount mount);
    void add_once(Mount mount);

    std::vector<Mount> mounts_;
    PipelineRegistry pipelines_;
    std::uint64_t mount_changes_ = 0;
};

} // namespace cubist
