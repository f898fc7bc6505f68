#include "formats/gltf/buffers.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/gltf/meshopt.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstring>

namespace cubist::gltf {
namespace {

constexpr std::size_t glb_header_size = 12;
constexpr std::size_t chunk_header_size = 8;

[[noreturn]] void fail_at_byte(std::size_t offset, std::string message) {
    fail_at(fmt::format("byte {}", offset), std::move(message));
}

std::uint32_t word_at(std::string_view file, std::size_t offset) {
    std::uint32_t word = 0;
    if (offset + sizeof word > file.size()) {
        fail_at_byte(file.size(), "the GLB is cut short");
    }
    std::memcpy(&word, file.data() + offset, sizeof word);
    return word;
}

std::string_view chunk_at(std::string_view file, std::size_t offset) {
    const std::size_t size = word_at(file, offset);
    if (offset + chunk_header_size + size > file.size()) {
        fail_at_byte(offset, fmt::format("a chunk of {} bytes runs past the GLB's end", size));
    }
    return file.substr(offset + chunk_header_size, size);
}

/// A `%` that begins no escape stays as it is, and so does a `+`.
std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = text.data() + i + 1;
        if (text[i] == '%' && i + 2 < text.size() &&
            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            decoded += static_cast<char>(byte);
            i += 2;
        } else {
            decoded += text[i];
        }
    }
    return decoded;
}

} // namespace

Container open_container(std::string_view file) {
    if (!file.starts_with("glTF")) {
        return {file};
    }
    if (const std::uint32_t version = word_at(file, 4); version != 2) {
        fail_at_byte(4, fmt::format("GLB version {} is not supported, only 2", version));
    }
    const std::size_t size = word_at(file, 8);
    if (size > file.size()) {
        fail_at_byte(8, fmt::format("the GLB is cut short: {} of {} bytes", file.size(), size));
    }
    file = file.substr(0, size);

    Container container{chunk_at(file, glb_header_size)};
    if (file.substr(glb_header_size + 4, 4) != "JSON") {
        fail_at_byte(glb_header_size + 4, "the first chunk is not JSON");
    }
    const std::size_t next = glb_header_size + chunk_header_size + container.json.size();
    if (next + chunk_header_size <= size && file.substr(next + 4).starts_with("BIN")) {
        container.binary = chunk_at(file, next);
    }
    return container;
}

std::optional<Bytes> data_of_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (!equal_ignoring_case(uri.substr(0, 5), "data:") || comma == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view content = uri.substr(comma + 1);
    return ends_with_ignoring_case(uri.substr(0, comma), ";base64") ? decode_base64(content)
                                                                    : percent_decoded(content);
}

Key key_of_uri(const Key& model, std::string_view uri) {
    return model.sibling(percent_decoded(uri));
}

Buffers::Buffers(const Document& document, std::optional<std::string_view> binary,
                 LoadContext& context)
    : document_(document), context_(context), buffers_(document.buffers.size()) {
    if (!buffers_.empty() && !document.buffers[0].uri) {
        buffers_[0] = binary;
    }

    struct Packed {
        MeshoptView layout;
        std::string_view source;
        Bytes* target;
    };
    std::vector<Packed> packed;
    views_.reserve(document.buffer_views.size());
    for (const BufferView& view : document.buffer_views) {
        const Place place{"bufferViews", views_.size()};
        if (const auto layout = MeshoptView::of(view, place)) {
            reserve(layout->size());
            const std::string_view source = slice(layout->source, place);
            packed.push_back({*layout, source, &storage_.emplace_back(layout->size(), '\0')});
            views_.emplace_back(storage_.back());
        } else {
            views_.push_back(slice(view, place));
        }
    }
    parallel_for(context.executor(), packed.size(), [&packed](std::size_t i) {
        packed[i].layout.decode(packed[i].source, packed[i].target->data());
    });
}

std::string_view Buffers::slice(const BufferView& range, const Place& place) {
    const std::size_t index = place.checked(range.buffer, buffers_.size(), "buffer");
    if (!buffers_[index]) {
        buffers_[index] = fetch(index);
    }
    const std::string_view buffer = *buffers_[index];
    if (range.offset + range.size > buffer.size()) {
        place.fail({}, fmt::format("bytes {} to {} lie past the end of buffer {}, which has {}",
                                   range.offset, range.offset + range.size, index, buffer.size()));
    }
    return buffer.substr(range.offset, range.size);
}

std::string_view Buffers::fetch(std::size_t buffer) {
    const Place place{"buffers", buffer};
    const std::optional<std::string>& uri = document_.buffers[buffer].uri;
    if (!uri) {
        place.fail({}, "the buffer has no URI, and is not a GLB's binary chunk");
    }
    Result<Bytes> bytes = guarded([&] {
        if (std::optional<Bytes> data = data_of_uri(*uri)) {
            return std::move(*data);
        }
        const Key key = key_of_uri(context_.key(), *uri);
        return or_throw(context_.packs().read(context_.packs().find(key).value_or(key))).bytes;
    });
    if (!bytes) {
        place.fail("uri", fmt::format("cannot read \"{:.80}\": {}", *uri, bytes.error().message));
    }
    reserve(bytes->size());
    return storage_.emplace_back(std::move(*bytes));
}

void Buffers::count_sparse(std::size_t size) const {
    check_limit(sparse_size_ += size, context_.limits().file_bytes, "bytes of sparse accessors",
                "file_bytes");
}

void Buffers::reserve(std::size_t size) {
    stored_size_ += size;
    check_limit(stored_size_, context_.limits().file_bytes, "bytes of buffers", "file_bytes");
}

} // namespace cubist::gltf
