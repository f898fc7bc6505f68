#pragma once

#include "cubist/base/files.hpp"

#include <cstdint>
#include <string_view>

namespace cubist {

/// A zip holds bare streams, and a PNG a zlib one.
enum class DeflateWrapping : std::uint8_t { bare, zlib };

/// Favours speed. The same input gives the same bytes.
[[nodiscard]] Bytes deflated(std::string_view bytes, DeflateWrapping wrapping);

[[nodiscard]] std::uint32_t crc32_of(std::string_view bytes);

} // namespace cubist
