#include "resource/open_files.hpp"

#include "base/failure.hpp"
#include "base/hash.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <mutex>

namespace cubist {

namespace fs = std::filesystem;

namespace {

class MemoryFile final : public OpenFile {
public:
    explicit MemoryFile(Bytes bytes) : bytes_(std::move(bytes)) {}

    [[nodiscard]] std::size_t size() const override { return bytes_.size(); }
    [[nodiscard]] std::optional<std::string_view> in_memory() const override { return bytes_; }

    [[nodiscard]] Result<void> read(std::size_t offset, std::span<char> target) const override {
        bytes_.copy(target.data(), target.size(), offset);
        return {};
    }

private:
    Bytes bytes_;
};

class DiskFile final : public OpenFile {
public:
    explicit DiskFile(fs::path path) : path_(std::move(path)), version_(present_version()) {
        file_.pubsetbuf(nullptr, 0);
        file_.open(path_, std::ios::in | std::ios::binary);
    }

    [[nodiscard]] bool is_open() const { return file_.is_open(); }
    [[nodiscard]] std::size_t size() const override { return version_.first; }

    [[nodiscard]] Result<void> read(std::size_t offset, std::span<char> target) const override {
        return guarded([&] {
            if (!fill(offset, target) || present_version() != version_) {
                fail(fmt::format("cannot read {}: it changed while it was read", path_.string()));
            }
        });
    }

private:
    using Version = std::pair<std::uintmax_t, fs::file_time_type>;

    /// A file that is gone has a version too.
    [[nodiscard]] Version present_version() const {
        std::error_code code;
        return {fs::file_size(path_, code), fs::last_write_time(path_, code)};
    }

    [[nodiscard]] bool fill(std::size_t offset, std::span<char> target) const {
        const std::scoped_lock lock(mutex_);
        file_.pubseekpos(static_cast<std::streamoff>(offset));
        return file_.sgetn(target.data(), std::ssize(target)) == std::ssize(target);
    }

    fs::path path_;
    Version version_;
    mutable std::mutex mutex_;
    mutable std::filebuf file_;
};

} // namespace

OpenFilePtr open_in_memory(Bytes bytes) { return std::make_shared<MemoryFile>(std::move(bytes)); }

bool is_large_file(const fs::path& path) {
    constexpr std::size_t smallest = std::size_t{4} << 20U;
    std::error_code code;
    return fs::file_size(path, code) >= smallest && !code;
}

OpenFilePtr open_on_disk(const fs::path& path) {
    const auto file = std::make_shared<DiskFile>(path);
    return file->is_open() ? file : nullptr;
}

std::uint64_t hash_file(const OpenFile& file) {
    if (const std::optional<std::string_view> bytes = file.in_memory()) {
        return hash_bytes(*bytes);
    }
    constexpr std::size_t fits_in_cache = std::size_t{256} << 10U;
    std::uint64_t hash = 0;
    Bytes block;
    for (std::size_t offset = 0; offset < file.size(); offset += block.size()) {
        block.resize(std::min(fits_in_cache, file.size() - offset));
        or_throw(file.read(offset, block));
        hash = hash_bytes(block, hash);
    }
    return hash;
}

} // namespace cubist
