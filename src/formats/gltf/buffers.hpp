#pragma once

#include "cubist/loading/load_context.hpp"
#include "formats/gltf/document.hpp"

#include <atomic>
#include <optional>
#include <string_view>
#include <vector>

namespace cubist::gltf {

/// The parts of a file. They borrow its bytes.
struct Container {
    std::string_view json;
    /// A GLB's binary chunk.
    std::optional<std::string_view> binary;
};

[[nodiscard]] Container open_container(std::string_view file);

/// The content of a `data:` URI, or nothing for any other.
[[nodiscard]] std::optional<Bytes> data_of_uri(std::string_view uri);

/// The file that a relative URI in `model` names.
[[nodiscard]] Key key_of_uri(const Key& model, std::string_view uri);

/// The bytes of every buffer view: fetched, checked against their buffers and decompressed.
class Buffers {
public:
    /// Borrows `binary`.
    Buffers(const Document& document, std::optional<std::string_view> binary, LoadContext& context);
    Buffers(const Buffers&) = delete;
    Buffers& operator=(const Buffers&) = delete;

    /// The view that `member` of `place` refers to.
    [[nodiscard]] std::string_view view(int index, const Place& place,
                                        std::string_view member) const {
        return views_[place.checked(index, views_.size(), member)];
    }

    /// Counts the bytes of a sparse accessor against the limit each time that it is indexed.
    void count_sparse(std::size_t size) const;

private:
    [[nodiscard]] std::string_view slice(const BufferView& range, const Place& place);
    [[nodiscard]] std::string_view fetch(std::size_t buffer);
    void reserve(std::size_t size);

    const Document& document_;
    LoadContext& context_;
    /// Those that a view has needed. A fallback for compressed data is never one of them.
    std::vector<std::optional<std::string_view>> buffers_;
    std::vector<std::string_view> views_;
    std::deque<Bytes> storage_;
    std::size_t stored_size_ = 0;
    mutable std::atomic<std::size_t> sparse_size_ = 0;
};

} // namespace cubist::gltf
