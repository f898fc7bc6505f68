#pragma once

#include "cubist/texture/image.hpp"

#include <string_view>

// These functions throw a `Failure`.

namespace cubist::png {

inline constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

[[nodiscard]] inline bool has_signature(std::string_view bytes) {
    return bytes.starts_with(signature);
}

[[nodiscard]] glm::ivec2 measure(std::string_view bytes);

/// `size` is what `measure` gave. As in the game, checksums and metadata are ignored.
[[nodiscard]] Image decode(std::string_view bytes, glm::ivec2 size);

[[nodiscard]] Bytes encode(const Image& image);

} // namespace cubist::png
