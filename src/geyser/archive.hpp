#pragma once

#include "cubist/texture/image.hpp"
#include "geyser/geometry.hpp"
#include "geyser/output.hpp"

#include <fstream>
#include <map>
#include <mutex>

namespace cubist::geyser {

/// The Bedrock pack while it is being made. Its files are packed by the threads that add them, and
/// wait on disk, so that they cost no memory.
///
/// Any thread may add. A path that is there already is taken to have the same content.
class Archive {
public:
    /// `target` only says on which disk the files wait.
    explicit Archive(const std::filesystem::path& target);

    void add(const std::string& path, std::string_view content);

    /// Returns its identifier.
    std::string add(Asset asset);

    /// Adds a PNG that is named by its content, and returns the name for `texture_path`.
    std::string add(const Image& image);

    /// Of all paths and contents so far.
    [[nodiscard]] std::string fingerprint() const;

    /// Sorted, and without the time of day.
    void write_zip(const std::filesystem::path& file);

private:
    struct Entry {
        /// In the spool.
        std::uint64_t offset = 0;
        std::uint64_t packed_size = 0;
        std::uint64_t size = 0;
        std::uint32_t checksum = 0;
        bool is_deflated = false;
        std::uint64_t hash = 0;
    };
    class EntrySource;

    [[nodiscard]] bool contains(const std::string& path);
    void check_spool();

    Draft spool_file_;
    std::fstream spool_;
    std::uint64_t spooled_ = 0;
    int spool_error_ = 0;
    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
};

} // namespace cubist::geyser
