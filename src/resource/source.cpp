#include "cubist/resource/source.hpp"

#include "base/failure.hpp"
#include "base/file_buffer.hpp"
#include "base/text.hpp"
#include "resource/disk_sources.hpp"
#include "resource/pack_layout.hpp"

#include <unordered_map>

namespace cubist {
namespace {

class MemorySource final : public Source {
public:
    MemorySource(std::string name, FileMap files)
        : name_(std::move(name)), files_(std::move(files)), index_(files_.size()) {
        for (const auto& [path, bytes] : files_) {
            index_.emplace(path, bytes);
        }
    }

    [[nodiscard]] std::string name() const override { return name_; }

    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        std::vector<std::string> paths;
        for (auto file = files_.lower_bound(folder);
             file != files_.end() && file->first.starts_with(folder); ++file) {
            paths.push_back(file->first);
        }
        return paths;
    }

    [[nodiscard]] bool contains(std::string_view path) const override {
        return index_.contains(path);
    }

    [[nodiscard]] Result<Bytes> read(std::string_view path, std::size_t max_bytes) const override {
        return guarded([&] {
            const auto file = index_.find(path);
            if (file == index_.end()) {
                fail("no such file");
            }
            check_limit(file->second.size(), max_bytes, "bytes", "file_bytes");
            Bytes bytes = room_for_file(file->second.size());
            bytes += file->second;
            return bytes;
        });
    }

private:
    std::string name_;
    FileMap files_;
    /// Paths begin alike, which makes a sorted search slow.
    std::unordered_map<std::string_view, std::string_view> index_;
};

} // namespace

Result<SourcePtr> open_source(const std::filesystem::path& path, const Limits& limits) {
    return guarded([&] {
        if (std::filesystem::is_directory(path)) {
            return open_folder(path);
        }
        if (!std::filesystem::is_regular_file(path)) {
            throw Failure({.pack = path.string(), .message = "no such folder or zip"});
        }
        SourcePtr zip = open_zip_file(path, limits);
        return ends_with_ignoring_case(path.string(), ".mcaddon")
                   ? unwrap_add_on(std::move(zip), limits)
                   : zip;
    });
}

SourcePtr make_memory_source(std::string name, FileMap files) {
    return std::make_shared<MemorySource>(std::move(name), std::move(files));
}

} // namespace cubist
