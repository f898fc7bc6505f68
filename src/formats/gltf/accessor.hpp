#pragma once

#include "formats/gltf/buffers.hpp"

#include <cstring>
#include <span>

namespace cubist::gltf {

/// How many elements there are, and how each is stored.
class Elements {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] int components() const { return components_; }
    [[nodiscard]] bool is_unsigned() const;

private:
    friend class Accessor;
    friend class StoredAccessor;

    /// An element that a sparse accessor replaces, and its bytes.
    using Replacement = std::pair<std::uint32_t, const char*>;

    std::size_t size_ = 0;
    std::size_t stride_ = 0;
    std::size_t element_size_ = 0;
    int type_ = 0;
    int components_ = 0;
    bool normalized_ = false;
};

/// Typed elements in memory. One that is absent has none, and any that is asked for is zero.
class Accessor : public Elements {
public:
    /// Whether only the `sparse_elements` can differ from zero.
    [[nodiscard]] bool is_mostly_zero() const { return data_.bytes.empty(); }
    [[nodiscard]] std::vector<std::uint32_t> sparse_elements() const;

    /// `Size` components of an element, from `first`. Normalised integers are scaled.
    template <glm::length_t Size>
    [[nodiscard]] glm::vec<Size, float> at(std::size_t index, int first = 0) const {
        glm::vec<Size, float> value;
        if (is_plain_ && type_ == TINYGLTF_COMPONENT_TYPE_FLOAT) {
            std::memcpy(&value, data_.bytes.data() + index * stride_ + first * sizeof(float),
                        sizeof value);
        } else {
            convert(index, first, {&value.x, Size});
        }
        return value;
    }

    /// Writes the first `target.size()` elements of an unsigned scalar accessor.
    void copy_indices(std::span<std::uint32_t> target) const;

private:
    friend class StoredAccessor;

    /// Null for zeros.
    [[nodiscard]] const char* element(std::size_t index) const;
    void convert(std::size_t index, int first, std::span<float> target) const;

    Part data_;
    /// Every element is in `data_`.
    bool is_plain_ = false;
    /// Sorted. They point into `sparse_values_`.
    std::vector<Replacement> replacements_;
    Part sparse_values_;
};

/// Elements whose range has been checked, and that may still be on disk. It borrows their bytes.
class StoredAccessor : public Elements {
public:
    /// Absent.
    StoredAccessor() = default;

    /// Packed elements, as a decompressor gives them.
    StoredAccessor(const AccessorLayout& layout, ByteRange data);

    /// The accessor that `member` of `place` refers to. It must have at least that many components.
    StoredAccessor(const Document& document, const Buffers& buffers, int index, int components,
                   const Place& place, std::string_view member);

    [[nodiscard]] bool has_data() const { return data_.size() > 0 || !replacements_.empty(); }

    [[nodiscard]] Accessor read() const { return read(0, size_); }

    /// Those of the `count` elements from `first` that there are, numbered from 0.
    [[nodiscard]] Accessor read(std::size_t first, std::size_t count) const;

private:
    /// The part of `view` that the elements take, if they all lie inside it.
    [[nodiscard]] ByteRange range_in(ByteRange view, std::size_t offset, const Place& place,
                                     std::string_view member) const;
    void read_sparse(const AccessorLayout& layout, const Buffers& buffers, const Place& place);

    ByteRange data_;
    /// Sorted. They point into `sparse_values_`.
    std::vector<Replacement> replacements_;
    Part sparse_values_;
};

} // namespace cubist::gltf
