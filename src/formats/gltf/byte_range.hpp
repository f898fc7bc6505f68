#pragma once

#include "resource/open_files.hpp"

#include <atomic>
#include <mutex>

namespace cubist::gltf {

/// Bytes in memory.
struct Part {
    std::string_view bytes;
    /// Null if they are borrowed.
    std::shared_ptr<const Bytes> owner;
};

class PartReader;

/// Borrowed bytes that may still be on disk.
class ByteRange {
public:
    ByteRange() = default;
    explicit ByteRange(std::string_view bytes) : data_(bytes.data()), size_(bytes.size()) {}
    explicit ByteRange(const PartReader& file);

    [[nodiscard]] std::size_t size() const { return size_; }

    /// It must lie within this one.
    [[nodiscard]] ByteRange slice(std::size_t offset, std::size_t size) const;

    [[nodiscard]] Part read() const;

private:
    const char* data_ = nullptr;
    /// Null if they are at `data_`.
    const PartReader* file_ = nullptr;
    std::size_t offset_ = 0;
    std::size_t size_ = 0;
};

/// Reads a file's parts as they are needed, so that it is not in memory beside the mesh. If they
/// turn out to be many, or to be needed again and again, it keeps the whole file after all.
class PartReader {
public:
    explicit PartReader(OpenFilePtr file) : file_(std::move(file)) {}

    [[nodiscard]] std::size_t size() const { return file_->size(); }
    [[nodiscard]] Part read(std::size_t offset, std::size_t size) const;

private:
    [[nodiscard]] Bytes copy(std::size_t offset, std::size_t size) const;

    OpenFilePtr file_;
    /// What the reads so far have cost, in bytes.
    mutable std::atomic<std::size_t> cost_ = 0;
    mutable std::mutex mutex_;
    mutable Bytes whole_;
};

} // namespace cubist::gltf
