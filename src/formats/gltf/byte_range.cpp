#include "formats/gltf/byte_range.hpp"

#include "base/failure.hpp"

#include <algorithm>

namespace cubist::gltf {

ByteRange::ByteRange(const PartReader& file) : file_(&file), size_(file.size()) {}

ByteRange ByteRange::slice(std::size_t offset, std::size_t size) const {
    ByteRange range = *this;
    range.offset_ += offset;
    range.size_ = size;
    return range;
}

Part ByteRange::read() const {
    return file_ != nullptr ? file_->read(offset_, size_) : Part{{data_ + offset_, size_}};
}

Bytes PartReader::copy(std::size_t offset, std::size_t size) const {
    Bytes bytes(size, '\0');
    or_throw(file_->read(offset, bytes));
    return bytes;
}

Part PartReader::read(std::size_t offset, std::size_t size) const {
    if (const std::optional<std::string_view> bytes = file_->in_memory()) {
        return {bytes->substr(offset, size)};
    }
    // Interleaved attributes are each read once, with the others between them.
    constexpr std::size_t most_passes = 4;
    constexpr std::size_t least_cost = std::size_t{32} << 10U;
    const std::size_t cost = cost_ += std::max(size, least_cost);
    if (cost <= most_passes * file_->size()) {
        const auto owner = std::make_shared<const Bytes>(copy(offset, size));
        return {*owner, owner};
    }
    const std::scoped_lock lock(mutex_);
    if (whole_.empty()) {
        whole_ = copy(0, file_->size());
    }
    return {std::string_view(whole_).substr(offset, size)};
}

} // namespace cubist::gltf
