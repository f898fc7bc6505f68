#include "writers/glb_file.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

#include <limits>
#include <utility>

namespace cubist::glb {
namespace {

constexpr int unsigned_short_type = 5123;
constexpr int unsigned_int_type = 5125;
constexpr int float_type = 5126;

void pad(Bytes& bytes, char filler) { bytes.resize((bytes.size() + 3) / 4 * 4, filler); }

void append_word(Bytes& bytes, std::size_t word) {
    if (word > std::numeric_limits<std::uint32_t>::max()) {
        fail("the model is too large for a GLB, which holds 4 GB");
    }
    for (unsigned shift = 0; shift < 32; shift += 8) {
        bytes += static_cast<char>(word >> shift);
    }
}

} // namespace

std::size_t File::add(const char* list, const Tree& object) {
    return add_text(list, object.dump(-1, ' ', false, Tree::error_handler_t::replace));
}

std::size_t File::add_text(const char* list, std::string_view object) {
    List& objects = lists_[list];
    objects.items.append(objects.size > 0 ? "," : "").append(object);
    return objects.size++;
}

Tree& File::extension(Tree& owner, const char* name) {
    if (extensions_.insert(name).second) {
        add("extensionsUsed", name);
    }
    return owner["extensions"][name] = Tree::object();
}

std::size_t File::add_view(std::string_view bytes, Usage usage) {
    const std::string target =
        usage == Usage::other ? "" : fmt::format(R"(,"target":{})", static_cast<int>(usage));
    const std::string view = fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})",
                                         buffer_size_, bytes.size(), target);
    constexpr std::size_t piece_size = std::size_t{1} << 20U;
    if (buffer_.empty() || buffer_.back().size() + bytes.size() > piece_size) {
        buffer_.emplace_back().reserve(bytes.size() + 3);
    }
    pad(buffer_.back() += bytes, '\0');
    buffer_size_ += (bytes.size() + 3) / 4 * 4;
    return add_text("bufferViews", view);
}

void File::describe_layout(Tree& accessor, std::size_t count, std::size_t components,
                           std::size_t component_size, bool is_float) {
    const int integer_type = component_size == 2 ? unsigned_short_type : unsigned_int_type;
    const std::string vector_type = components == 16 ? "MAT4" : "VEC" + std::to_string(components);
    accessor["count"] = count;
    accessor["componentType"] = is_float ? float_type : integer_type;
    accessor["type"] = components == 1 ? "SCALAR" : vector_type;
}

Tree File::sparse_part(const std::vector<std::uint32_t>& indices, std::string_view values) {
    Tree sparse{{"count", indices.size()}};
    sparse["indices"] = {{"bufferView", add_view(bytes_of(indices))},
                         {"componentType", unsigned_int_type}};
    sparse["values"]["bufferView"] = add_view(values);
    return sparse;
}

Bytes File::finish() && {
    if (!buffer_.empty()) {
        add("buffers", {{"byteLength", buffer_size_}});
    }
    Bytes text = R"({"asset":{"generator":"cubist","version":"2.0"},"scene":0)";
    for (auto& [name, list] : lists_) {
        text.append(",\"").append(name).append("\":[").append(std::exchange(list.items, {})) += ']';
    }
    text += '}';
    pad(text, ' ');

    const std::size_t size = 20 + text.size() + (buffer_.empty() ? 0 : 8 + buffer_size_);
    Bytes file = "glTF";
    append_word(file, 2);
    append_word(file, size);
    file.reserve(size);
    append_word(file, text.size());
    file.append("JSON").append(text);
    if (!buffer_.empty()) {
        append_word(file, buffer_size_);
        file.append("BIN", 4);
    }
    for (Bytes& piece : buffer_) {
        file += piece;
        Bytes().swap(piece);
    }
    return file;
}

} // namespace cubist::glb
