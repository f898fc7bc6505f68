#pragma once

#include "cubist/base/files.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Zips and PNGs made byte by byte, whose headers may lie.

namespace cubist::test {

struct ZipEntry {
    std::string name;
    Bytes content;
    bool is_deflated = false;
    std::optional<std::uint32_t> claimed_size;
    std::optional<std::uint32_t> claimed_checksum;
    /// It is another name for the bytes of the entry before it.
    bool shares_previous = false;
};

[[nodiscard]] Bytes zip_of(const std::vector<ZipEntry>& entries);

/// A grey PNG of 8 bits a pixel, whose data inflates to `data_size` zeros.
[[nodiscard]] Bytes png_claiming(std::uint32_t width, std::uint32_t height, std::size_t data_size);

} // namespace cubist::test
