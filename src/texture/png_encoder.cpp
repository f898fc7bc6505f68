#include "base/failure.hpp"
#include "texture/png.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <climits>
#include <cstring>
#include <memory>

namespace cubist::png {
namespace {

/// Higher levels save a few hundredths of the size, and take twice the time.
constexpr int compression_level = 2;

void append_number(Bytes& bytes, std::size_t number) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        bytes += static_cast<char>(number >> shift);
    }
}

void append_chunk(Bytes& file, std::string_view type, std::string_view data) {
    append_number(file, data.size());
    const std::size_t start = file.size();
    file.append(type).append(data);
    append_number(file, libdeflate_crc32(0, &file[start], file.size() - start));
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

std::vector<std::uint8_t> filtered_rows(const Image& image) {
    const std::size_t width = image.size.x;
    const std::size_t stride = 1 + width * sizeof(Rgba);
    std::vector<std::uint8_t> rows(stride * image.size.y);
    for (int y = 0; y < image.size.y; ++y) {
        const std::span stored(&rows[y * stride], stride);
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

void append_data(Bytes& file, std::span<const std::uint8_t> rows) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(compression_level), libdeflate_free_compressor);
    const std::size_t room = libdeflate_zlib_compress_bound(nullptr, rows.size());
    // Most of it is never touched.
    const std::unique_ptr<void, decltype(&std::free)> packed(std::malloc(room), std::free);
    if (!compressor || !packed) {
        throw std::bad_alloc();
    }
    const std::size_t size =
        libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.get(), room);
    append_chunk(file, "IDAT", {static_cast<const char*>(packed.get()), size});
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
    append_data(file, filtered_rows(image));
    append_chunk(file, "IEND", {});
    return file;
}

} // namespace cubist::png
