#include "base/deflate.hpp"
#include "base/failure.hpp"
#include "texture/png.hpp"

#include <fmt/core.h>

#include <climits>
#include <cstring>

namespace cubist::png {
namespace {

void append_number(Bytes& bytes, std::size_t number) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        bytes += static_cast<char>(number >> shift);
    }
}

void append_chunk(Bytes& file, std::string_view type, std::string_view data) {
    append_number(file, data.size());
    const std::size_t start = file.size();
    file.append(type).append(data);
    append_number(file, crc32_of(std::string_view(file).substr(start)));
}

/// Pixel art packs best as it is, because its few colours repeat. Anything else, or a row that
/// repeats the last, packs best as differences.
RowFilter filter_for(std::span<const Rgba> row, const Rgba* above) {
    constexpr std::size_t sample_gap = 7;
    constexpr int slight = 8;
    int balance = 0;
    for (std::size_t x = 0; x < row.size(); x += sample_gap) {
        const glm::ivec4 change = glm::abs(glm::ivec4(row[x]) - glm::ivec4(above[x]));
        balance += std::max({change.r, change.g, change.b, change.a}) <= slight ? 1 : -1;
    }
    return balance > 0 ? RowFilter::up : RowFilter::none;
}

Bytes filtered_rows(const Image& image) {
    const std::size_t width = image.size.x;
    const std::size_t stride = 1 + width * sizeof(Rgba);
    Bytes rows(stride * image.size.y, '\0');
    for (int y = 0; y < image.size.y; ++y) {
        const std::span stored(reinterpret_cast<std::uint8_t*>(&rows[y * stride]), stride);
        const Rgba* row = &image.at(0, y);
        if (y > 0 && filter_for({row, width}, row - width) == RowFilter::up) {
            stored[0] = static_cast<std::uint8_t>(RowFilter::up);
            subtract_rows(stored.subspan(1), &row->r, &(row - width)->r);
        } else {
            std::memcpy(&stored[1], row, stride - 1);
        }
    }
    return rows;
}

} // namespace

Bytes encode(const Image& image) {
    if (image.pixels.empty() || image.pixels.size() > INT_MAX / 8) {
        fail(fmt::format("cannot write a PNG of {} by {}", image.size.x, image.size.y));
    }
    Bytes header;
    append_number(header, image.size.x);
    append_number(header, image.size.y);
    // Eight bits each of red, green, blue and alpha, not interlaced.
    header.append({8, 6, 0, 0, 0});

    Bytes file(signature);
    append_chunk(file, "IHDR", header);
    append_chunk(file, "IDAT", deflated(filtered_rows(image), DeflateWrapping::zlib));
    append_chunk(file, "IEND", {});
    return file;
}

} // namespace cubist::png
