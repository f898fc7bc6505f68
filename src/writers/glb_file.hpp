#pragma once

#include "cubist/base/files.hpp"
#include "cubist/base/math.hpp"

#include <nlohmann/json.hpp>

#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <vector>

namespace cubist::glb {

/// Its numbers are floats, so that they print short.
using Tree = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                  std::uint64_t, float>;

template <glm::length_t Size>
[[nodiscard]] Tree list_of(glm::vec<Size, float> vector) {
    return std::vector<float>(&vector.x, &vector.x + Size);
}

/// What a buffer view is bound as.
enum class Usage : std::uint16_t { other = 0, vertices = 34962, indices = 34963 };

/// A GLB being put together.
class File {
public:
    /// Adds an object to a top-level list, and returns its index.
    std::size_t add(const char* list, const Tree& object);

    /// The extension of that name in `owner`, which the file will declare.
    Tree& extension(Tree& owner, const char* name);

    std::size_t add_view(std::string_view bytes, Usage usage = Usage::other);

    /// `T` is a number, or a glm vector or matrix of numbers. There is at least one. `more` has
    /// further members.
    template <class T>
    std::size_t add_accessor(const std::vector<T>& values, Usage usage = Usage::other,
                             Tree more = {}) {
        Tree accessor = with_layout<T>(std::move(more), values.size());
        accessor["bufferView"] = add_view(bytes_of(values), usage);
        return add("accessors", accessor);
    }

    /// `count` elements that are zero, except for the `values` at the rising `indices`.
    template <class T>
    std::size_t add_sparse(std::size_t count, const std::vector<std::uint32_t>& indices,
                           const std::vector<T>& values, Tree more = {}) {
        Tree accessor = with_layout<T>(std::move(more), count);
        if (!indices.empty()) {
            accessor["sparse"] = sparse_part(indices, bytes_of(values));
        }
        return add("accessors", accessor);
    }

    [[nodiscard]] Bytes finish() &&;

private:
    template <class T>
    static std::string_view bytes_of(const std::vector<T>& values) {
        return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
    }

    template <class T>
    static Tree with_layout(Tree accessor, std::size_t count) {
        if constexpr (std::is_arithmetic_v<T>) {
            describe_layout(accessor, count, 1, sizeof(T), std::is_floating_point_v<T>);
        } else {
            using Number = typename T::value_type;
            describe_layout(accessor, count, sizeof(T) / sizeof(Number), sizeof(Number),
                            std::is_floating_point_v<Number>);
        }
        return accessor;
    }

    static void describe_layout(Tree& accessor, std::size_t count, std::size_t components,
                                std::size_t component_size, bool is_float);
    Tree sparse_part(const std::vector<std::uint32_t>& indices, std::string_view values);

    std::size_t add_text(const char* list, std::string_view object);

    /// Kept as text, which takes a tenth of a tree's memory.
    struct List {
        Bytes items;
        std::size_t size = 0;
    };

    std::map<std::string_view, List> lists_;
    std::set<std::string_view> extensions_;
    /// In pieces, so that growing copies nothing.
    std::vector<Bytes> buffer_;
    std::size_t buffer_size_ = 0;
};

} // namespace cubist::glb
