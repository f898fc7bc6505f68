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

std::size_t element_size(const AccessorLayout& layout) {
    return static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(layout.component_type)) *
           layout.components;
}

/// Where `layout`'s elements start in `view`, if they all lie inside it.
const char* first_element(const AccessorLayout& layout, std::size_t stride, std::string_view view,
                          const Place& place, std::string_view member) {
    if (layout.count == 0) {
        return nullptr;
    }
    if (layout.offset + (layout.count - 1) * stride + element_size(layout) > view.size()) {
        place.fail(member, fmt::format("{} elements run past the end of a buffer view of {} bytes",
                                       layout.count, view.size()));
    }
    return view.data() + layout.offset;
}

/// One of the two packed lists of a sparse accessor.
const char* sparse_list(const AccessorLayout& list, const Buffers& buffers, const Place& place,
                        std::string_view member) {
    return first_element(list, element_size(list), buffers.view(list.buffer_view, place, member),
                         place, member);
}

} // namespace

Accessor::Accessor(const AccessorLayout& layout, const char* data)
    : data_(data), size_(layout.count), stride_(element_size(layout)), type_(layout.component_type),
      components_(layout.components), normalized_(layout.normalized), is_plain_(data != nullptr) {}

Accessor::Accessor(const Document& document, const Buffers& buffers, int index, int components,
                   const Place& place, std::string_view member) {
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
    *this = Accessor(layout, nullptr);
    if (layout.buffer_view >= 0) {
        const std::string_view view = buffers.view(layout.buffer_view, own, "bufferView");
        if (const std::size_t stride = document.buffer_views[layout.buffer_view].stride) {
            stride_ = stride;
        }
        data_ = first_element(layout, stride_, view, own, {});
    }
    if (layout.sparse.isSparse) {
        read_sparse(layout, buffers, own);
    }
    is_plain_ = data_ != nullptr && replacements_.empty();
}

void Accessor::read_sparse(const AccessorLayout& layout, const Buffers& buffers,
                           const Place& place) {
    const auto& sparse = layout.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    const AccessorLayout keys{sparse.indices.bufferView,
                              sparse.indices.componentType,
                              1,
                              false,
                              static_cast<std::size_t>(sparse.indices.byteOffset),
                              count};
    if (!Accessor(keys, nullptr).is_unsigned() || count > size_) {
        place.fail("sparse", "expected unsigned indices, and no more than there are elements");
    }
    const Accessor key_list(keys, sparse_list(keys, buffers, place, "sparse/indices"));
    AccessorLayout values = layout;
    values.buffer_view = sparse.values.bufferView;
    values.offset = sparse.values.byteOffset;
    values.count = count;
    const char* value = sparse_list(values, buffers, place, "sparse/values");

    buffers.count_sparse(count * sizeof(Replacement));
    std::vector<std::uint32_t> elements(count);
    key_list.copy_indices(elements);
    replacements_.reserve(count);
    for (const std::uint32_t index : elements) {
        if (index >= size_) {
            place.fail("sparse/indices",
                       fmt::format("index {} is out of range: there are {}", index, size_));
        }
        replacements_.emplace_back(index, value);
        value += element_size(layout);
    }
    std::ranges::sort(replacements_);
}

bool Accessor::is_unsigned() const {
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
    return data_ == nullptr ? nullptr : data_ + index * stride_;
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
                const char* bytes = is_plain_ ? data_ + i * stride_ : element(i);
                target[i] = bytes == nullptr ? 0 : component_at<T>(bytes);
            }
        }
    });
}

} // namespace cubist::gltf
