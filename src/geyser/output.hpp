#pragma once

#include "cubist/geyser/convert.hpp"

#include <filesystem>
#include <string_view>

namespace cubist::geyser {

/// A hidden file beside `target`, which is removed with the object unless it has been published.
class Draft {
public:
    /// Creates the folder.
    explicit Draft(std::filesystem::path target);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Replaces the target in one step.
    void publish() const;

private:
    std::filesystem::path target_;
    std::filesystem::path path_;
};

/// The files of a conversion. Their names come from the pack's path, never from its content.
struct OutputFiles {
    /// Throws a `Failure` if one of them would change an input, or cannot be a file.
    explicit OutputFiles(const Options& options);

    std::string name;
    std::filesystem::path pack;
    std::filesystem::path item_mappings;
    std::filesystem::path block_mappings;
    std::filesystem::path report;
};

} // namespace cubist::geyser
