#pragma once

#include "cubist/texture/image.hpp"

#include <cstdint>
#include <span>
#include <string_view>

// PNG on libdeflate, which inflates and deflates several times as fast as the coders in stb and
// zlib. These functions throw a `Failure`.

namespace cubist::png {

inline constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

[[nodiscard]] inline bool has_signature(std::string_view bytes) {
    return bytes.starts_with(signature);
}

[[nodiscard]] glm::ivec2 measure(std::string_view bytes);

/// The caller has checked its size. As in the game, checksums are ignored, and of 16 bits the high
/// 8 are kept.
[[nodiscard]] Image decode(std::string_view bytes, const Limits& limits);

[[nodiscard]] Bytes encode(const Image& image);

/// What a row's bytes are stored as differences from.
enum class RowFilter : std::uint8_t { none, left, up, average, paeth };

/// Restores a row in place. `above` is the restored row before it, or zeros. `step` is the number
/// of bytes in a pixel, rounded up.
void unfilter(RowFilter filter, std::span<std::uint8_t> row, const std::uint8_t* above,
              std::size_t step);

/// Stores a row under `RowFilter::up`.
void subtract_rows(std::span<std::uint8_t> difference, const std::uint8_t* row,
                   const std::uint8_t* above);

} // namespace cubist::png
