#pragma once

#include "formats/gltf/document.hpp"

#include <optional>
#include <string_view>

namespace cubist::gltf {

inline constexpr std::string_view meshopt_extension = "EXT_meshopt_compression";

/// Whether cubist was built with the decoder.
extern const bool decodes_meshopt;

/// A buffer view that is stored compressed.
struct MeshoptView {
    Place place;
    /// Where the compressed bytes are.
    BufferView source;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string_view mode;
    std::string_view filter;

    /// Nothing if the view is to be read as it is. The result borrows from `view`.
    [[nodiscard]] static std::optional<MeshoptView> of(const BufferView& view, const Place& place);

    [[nodiscard]] std::size_t size() const { return count * stride; }

    /// `target` has room for `size()` bytes.
    void decode(std::string_view bytes, char* target) const;
};

} // namespace cubist::gltf
