#pragma once

#include "formats/gltf/buffers.hpp"

#include <cstring>
#include <memory>
#include <span>

namespace cubist::gltf {

/// Typed elements whose range has been checked. It borrows their bytes.
class Accessor {
public:
    /// Absent: it has no elements, and any that is asked for is zero.
    Accessor() = default;

    /// Packed elements, as a decompressor gives them.
    Accessor(const AccessorLayout& layout, const char* data);

    /// The accessor that `member` of `place` refers to. It must have at least that many components.
    Accessor(const Document& document, const Buffers& buffers, int index, int components,
             const Place& place, std::string_view member);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] int components() const { return components_; }
    [[nodiscard]] bool is_unsigned() const;

    /// Whether only the `sparse_elements` can differ from zero.
    [[nodiscard]] bool is_mostly_zero() const { return data_ == nullptr; }
    [[nodiscard]] std::vector<std::uint32_t> sparse_elements() const;

    /// `Size` components of an element, from `first`. Normalised integers are scaled.
    template <glm::length_t Size>
    [[nodiscard]] glm::vec<Size, float> at(std::size_t index, int first = 0) const {
        glm::vec<Size, float> value;
        if (is_plain_ && type_ == TINYGLTF_COMPONENT_TYPE_FLOAT) {
            std::memcpy(&value, data_ + index * stride_ + first * sizeof(float), sizeof value);
        } else {
            convert(index, first, {&value.x, Size});
        }
        return value;
    }

    /// Writes the first `target.size()` elements of an unsigned scalar accessor.
    void copy_indices(std::span<std::uint32_t> target) const;

private:
    /// An element that a sparse accessor replaces, and its bytes.
    using Replacement = std::pair<std::uint32_t, const char*>;

    void read_sparse(const AccessorLayout& layout, const Buffers& buffers, const Place& place);

    /// Null for zeros.
    [[nodiscard]] const char* element(std::size_t index) const;
    void convert(std::size_t index, int first, std::span<float> target) const;

    const char* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t stride_ = 0;
    int type_ = 0;
    int components_ = 0;
    bool normalized_ = false;
    /// Every element is in `data_`.
    bool is_plain_ = false;
    /// Sorted.
    std::vector<Replacement> replacements_;
};

} // namespace cubist::gltf
