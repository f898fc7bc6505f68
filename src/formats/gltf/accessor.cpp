#include "formats/gltf/accessor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace cubist::gltf {
namespace {

/// Calls `visit` with a value of the C++ type that a component type stands for.
template <class Visit>
void with_component_type(int type, const Visit& visit) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return visit(std::int8_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return visit(std::uint8_t{});
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return visit(std::int16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return visit(std::uint16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return visit(std::uint32_t{});
    default:
        return visit(float{});
    }
}

template <class T>
T component_at(const char* bytes, std::size_t index = 0) {
    T value{};
    std::memcpy(&value, bytes + index * sizeof(T), sizeof(T));
    return value;
}

} // namespace

StoredAccessor::StoredAccessor(const AccessorLayout& layout, ByteRange data) : data_(data) {
    size_ = layout.count;
    element_size_ =
        static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(layout.component_type)) *
        layout.components;
    stride_ = element_size_;
    type_ = layout.component_type;
    components_ = layout.components;
    normalized_ = layout.normalized;
}

StoredAccessor::StoredAccessor(const Document& document, const Buffers& buffers, int index,
                               int components, const Place& place, std::string_view member) {
    const Place own{"accessors", place.checked(index, document.accessors.size(), member)};
    const AccessorLayout& layout = document.accessors[own.index];
    if (layout.component_type == TINYGLTF_COMPONENT_TYPE_INT ||
        layout.component_type > TINYGLTF_COMPONENT_TYPE_FLOAT) {
        own.fail("componentType", fmt::format("{} is not a component type", layout.component_type));
    }
    if (layout.components < components) {
        place.fail(member, fmt::format("expected an accessor of {} components, not {}", components,
                                       layout.components));
    }
    *this = StoredAccessor(layout, {});
    if (layout.buffer_view >= 0) {
        const ByteRange view = buffers.view(layout.buffer_view, own, "bufferView");
        if (const std::size_t stride = document.buffer_views[layout.buffer_view].stride) {
            stride_ = stride;
        }
        data_ = range_in(view, layout.offset, own, {});
    }
    if (layout.sparse.isSparse) {
        read_sparse(layout, buffers, own);
    }
}

ByteRange StoredAccessor::range_in(ByteRange view, std::size_t offset, const Place& place,
                                   std::string_view member) const {
    if (size_ == 0) {
        return {};
    }
    const std::size_t length = (size_ - 1) * stride_ + element_size_;
    if (offset + length > view.size()) {
        place.fail(member, fmt::format("{} elements run past the end of a buffer view of {} bytes",
                                       size_, view.size()));
    }
    return view.slice(offset, length);
}

void StoredAccessor::read_sparse(const AccessorLayout& layout, const Buffers& buffers,
                                 const Place& place) {
    const auto& sparse = layout.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    StoredAccessor keys(
        {.component_type = sparse.indices.componentType, .components = 1, .count = count}, {});
    if (!keys.is_unsigned() || count > size_) {
        place.fail("sparse", "expected unsigned indices, and no more than there are elements");
    }
    keys.data_ = keys.range_in(buffers.view(sparse.indices.bufferView, place, "sparse/indices"),
                               sparse.indices.byteOffset, place, "sparse/indices");
    const StoredAccessor values(
        {.component_type = type_, .components = components_, .count = count}, {});
    const ByteRange value_bytes =
        values.range_in(buffers.view(sparse.values.bufferView, place, "sparse/values"),
                        sparse.values.byteOffset, place, "sparse/values");

    place.locate_failure([&] { buffers.budget().spend(count * sizeof(Replacement)); });
    sparse_values_ = value_bytes.read();
    std::vector<std::uint32_t> elements(count);
    keys.read().copy_indices(elements);
    replacements_.reserve(count);
    for (const std::uint32_t index : elements) {
        if (index >= size_) {
            place.fail("sparse/indices",
                       fmt::format("index {} is out of range: there are {}", index, size_));
        }
        replacements_.emplace_back(index,
                                   &sparse_values_.bytes[replacements_.size() * element_size_]);
    }
    if (!std::ranges::is_sorted(replacements_)) {
        std::ranges::sort(replacements_);
    }
}

Accessor StoredAccessor::read(std::size_t first, std::size_t count) const {
    Accessor part;
    static_cast<Elements&>(part) = static_cast<const Elements&>(*this);
    part.size_ = std::min(count, size_ - std::min(first, size_));
    if (part.size_ > 0 && data_.size() > 0) {
        part.data_ =
            data_.slice(first * stride_, (part.size_ - 1) * stride_ + element_size_).read();
    }
    for (auto next = std::ranges::lower_bound(replacements_, first, {}, &Replacement::first);
         next != replacements_.end() && next->first < first + part.size_; ++next) {
        part.replacements_.emplace_back(next->first - first, next->second);
    }
    part.sparse_values_ = sparse_values_;
    part.is_plain_ = !part.is_mostly_zero() && part.replacements_.empty();
    return part;
}

bool Elements::is_unsigned() const {
    return type_ == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
           type_ == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           type_ == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

std::vector<std::uint32_t> Accessor::sparse_elements() const {
    std::vector<std::uint32_t> elements(replacements_.size());
    std::ranges::transform(replacements_, elements.begin(), &Replacement::first);
    return elements;
}

const char* Accessor::element(std::size_t index) const {
    const auto found = std::ranges::lower_bound(replacements_, index, {}, &Replacement::first);
    if (found != replacements_.end() && found->first == index) {
        return found->second;
    }
    return is_mostly_zero() ? nullptr : &data_.bytes[index * stride_];
}

void Accessor::convert(std::size_t index, int first, std::span<float> target) const {
    const char* bytes = element(index);
    if (bytes == nullptr) {
        std::ranges::fill(target, 0.0F);
        return;
    }
    with_component_type(type_, [&]<class T>(T) {
        for (std::size_t i = 0; i < target.size(); ++i) {
            target[i] = static_cast<float>(component_at<T>(bytes, first + i));
            if (std::is_integral_v<T> && normalized_) {
                constexpr auto largest = static_cast<float>(std::numeric_limits<T>::max());
                target[i] = std::max(target[i] / largest, -1.0F);
            }
        }
    });
}

void Accessor::copy_indices(std::span<std::uint32_t> target) const {
    with_component_type(type_, [&]<class T>(T) {
        if constexpr (std::is_unsigned_v<T>) {
            for (std::size_t i = 0; i < target.size(); ++i) {
                const char* bytes = is_plain_ ? data_.bytes.data() + i * stride_ : element(i);
                target[i] = bytes == nullptr ? 0 : component_at<T>(bytes);
            }
        }
    });
}

} // namespace cubist::gltf
