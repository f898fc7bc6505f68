#pragma once

#include "cubist/loading/load_context.hpp"
#include "formats/gltf/byte_range.hpp"
#include "formats/gltf/document.hpp"

#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace cubist::gltf {

struct Container {
    ByteRange json;
    /// A GLB's binary chunk.
    std::optional<ByteRange> binary;
};

[[nodiscard]] Container open_container(ByteRange file);

/// The content of a `data:` URI, or nothing for any other.
[[nodiscard]] std::optional<Bytes> data_of_uri(std::string_view uri);

/// The file that a relative URI in `model` names.
[[nodiscard]] Key key_of_uri(const Key& model, std::string_view uri);

/// The bytes of every buffer view: found, checked against their buffers and decompressed.
class Buffers {
public:
    Buffers(const Document& document, std::optional<ByteRange> binary, Budget& budget,
            LoadContext& context);
    Buffers(const Buffers&) = delete;
    Buffers& operator=(const Buffers&) = delete;

    /// The view that `member` of `place` refers to.
    [[nodiscard]] ByteRange view(int index, const Place& place, std::string_view member) const {
        return views_[place.checked(index, views_.size(), member)];
    }

    /// What is made of the views counts against it, each time.
    [[nodiscard]] Budget& budget() const { return budget_; }

private:
    [[nodiscard]] ByteRange slice(const BufferView& range, const Place& place);
    [[nodiscard]] ByteRange fetch(std::size_t buffer);
    [[nodiscard]] ByteRange open_file(const Key& named);

    const Document& document_;
    Budget& budget_;
    LoadContext& context_;
    /// Those that a view has needed. A fallback for compressed data is never one of them.
    std::vector<std::optional<ByteRange>> buffers_;
    std::vector<ByteRange> views_;
    std::deque<Bytes> decoded_;
    std::map<Key, PartReader> files_;
    std::size_t file_bytes_ = 0;
};

} // namespace cubist::gltf
