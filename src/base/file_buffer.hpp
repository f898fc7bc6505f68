#pragma once

#include "cubist/base/files.hpp"

namespace cubist {

/// Empty, with room for `size` bytes and for a parser that reads past their end in whole SIMD
/// registers, so that it need not copy them.
[[nodiscard]] inline Bytes room_for_file(std::size_t size) {
    constexpr std::size_t parser_padding = 64;
    Bytes bytes;
    bytes.reserve(size + parser_padding);
    return bytes;
}

} // namespace cubist
