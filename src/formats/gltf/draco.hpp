#pragma once

#include "formats/gltf/accessor.hpp"

#include <map>

namespace cubist::gltf {

inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

/// Whether cubist was built with the decoder.
extern const bool decodes_draco;

/// A primitive that was stored compressed.
struct DracoMesh {
    struct Stream {
        /// Whether it is normalised is for the primitive's accessor to say.
        AccessorLayout layout;
        Bytes bytes;
    };

    Stream indices;
    /// By Draco's unique id.
    std::map<int, Stream> attributes;
};

/// `packed` is the primitive's extension, and `bytes` the buffer view that it names.
[[nodiscard]] DracoMesh decode_draco(std::string_view bytes, const Extension& packed,
                                     Budget& budget);

} // namespace cubist::gltf
