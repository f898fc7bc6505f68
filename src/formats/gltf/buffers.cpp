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

/// Four bytes, or as many of them as there are.
std::string tag_at(ByteRange file, std::size_t offset) {
    return std::string(
        file.slice(offset, std::min<std::size_t>(4, file.size() - offset)).read().bytes);
}

std::uint32_t word_at(ByteRange file, std::size_t offset) {
    std::uint32_t word = 0;
    if (offset + sizeof word > file.size()) {
        fail_at_byte(file.size(), "the GLB is cut short");
    }
    std::memcpy(&word, tag_at(file, offset).data(), sizeof word);
    return word;
}

ByteRange chunk_at(ByteRange file, std::size_t offset) {
    const std::size_t size = word_at(file, offset);
    if (offset + chunk_header_size + size > file.size()) {
        fail_at_byte(offset, fmt::format("a chunk of {} bytes runs past the GLB's end", size));
    }
    return file.slice(offset + chunk_header_size, size);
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

Container open_container(ByteRange file) {
    if (tag_at(file, 0) != "glTF") {
        return {file};
    }
    if (const std::uint32_t version = word_at(file, 4); version != 2) {
        fail_at_byte(4, fmt::format("GLB version {} is not supported, only 2", version));
    }
    const std::size_t size = word_at(file, 8);
    if (size > file.size()) {
        fail_at_byte(8, fmt::format("the GLB is cut short: {} of {} bytes", file.size(), size));
    }
    file = file.slice(0, size);

    Container container{chunk_at(file, glb_header_size)};
    if (tag_at(file, glb_header_size + 4) != "JSON") {
        fail_at_byte(glb_header_size + 4, "the first chunk is not JSON");
    }
    const std::size_t next = glb_header_size + chunk_header_size + container.json.size();
    if (next + chunk_header_size <= size && tag_at(file, next + 4).starts_with("BIN")) {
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

Buffers::Buffers(const Document& document, std::optional<ByteRange> binary, Budget& budget,
                 LoadContext& context)
    : document_(document), budget_(budget), context_(context), buffers_(document.buffers.size()) {
    if (!buffers_.empty() && !document.buffers[0].uri) {
        buffers_[0] = binary;
    }

    struct Packed {
        MeshoptView layout;
        ByteRange source;
        Bytes* target;
    };
    std::vector<Packed> packed;
    views_.reserve(document.buffer_views.size());
    for (const BufferView& view : document.buffer_views) {
        const Place place{"bufferViews", views_.size()};
        if (const auto layout = MeshoptView::of(view, place)) {
            const ByteRange source = slice(layout->source, place);
            place.locate_failure([&] {
                budget.inflate(layout->size());
                budget.spend(source.size());
            });
            Bytes& target = decoded_.emplace_back(layout->size(), '\0');
            packed.push_back({*layout, source, &target});
            views_.emplace_back(target);
        } else {
            views_.push_back(slice(view, place));
        }
    }
    parallel_for(context.executor(), packed.size(), [&packed](std::size_t i) {
        packed[i].layout.decode(packed[i].source.read().bytes, packed[i].target->data());
    });
}

ByteRange Buffers::slice(const BufferView& range, const Place& place) {
    const std::size_t index = place.checked(range.buffer, buffers_.size(), "buffer");
    if (!buffers_[index]) {
        buffers_[index] = fetch(index);
    }
    const ByteRange buffer = *buffers_[index];
    if (range.offset + range.size > buffer.size()) {
        place.fail({}, fmt::format("bytes {} to {} lie past the end of buffer {}, which has {}",
                                   range.offset, range.offset + range.size, index, buffer.size()));
    }
    return buffer.slice(range.offset, range.size);
}

ByteRange Buffers::fetch(std::size_t buffer) {
    const Place place{"buffers", buffer};
    const std::optional<std::string>& uri = document_.buffers[buffer].uri;
    if (!uri) {
        place.fail({}, "the buffer has no URI, and is not a GLB's binary chunk");
    }
    const Result<ByteRange> bytes = guarded([&] {
        std::optional<Bytes> data = data_of_uri(*uri);
        return data ? ByteRange(decoded_.emplace_back(std::move(*data)))
                    : open_file(key_of_uri(context_.key(), *uri));
    });
    if (!bytes) {
        place.fail("uri", fmt::format("cannot read \"{:.80}\": {}", *uri, bytes.error().message));
    }
    return *bytes;
}

ByteRange Buffers::open_file(const Key& named) {
    const Key key = context_.packs().find(named).value_or(named);
    if (!files_.contains(key)) {
        const OpenFilePtr file = or_throw(context_.packs().open(key));
        check_limit(file_bytes_ += file->size(), context_.limits().file_bytes, "bytes of buffers",
                    "file_bytes");
        budget_.earn(file->size());
        files_.try_emplace(key, file);
    }
    return ByteRange(files_.at(key));
}

} // namespace cubist::gltf
