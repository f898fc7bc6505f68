#include "support/packing.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <memory>

namespace cubist::test {
namespace {

std::uint32_t checksum(std::string_view bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

Bytes little_endian(std::size_t value, std::size_t width) {
    Bytes bytes(width, '\0');
    for (std::size_t i = 0; i < width; ++i, value >>= 8U) {
        bytes[i] = static_cast<char>(value & 0xFFU);
    }
    return bytes;
}

Bytes big_endian(std::size_t value) {
    const Bytes bytes = little_endian(value, 4);
    return {bytes.rbegin(), bytes.rend()};
}

Bytes compressed(std::string_view bytes, decltype(&libdeflate_deflate_compress) compress) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    Bytes packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
    packed.resize(
        compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    return packed;
}

Bytes png_chunk(const std::string& type, const Bytes& data) {
    return big_endian(data.size()) + type + data + big_endian(checksum(type + data));
}

} // namespace

Bytes zip_of(const std::vector<ZipEntry>& entries) {
    Bytes body;
    Bytes directory;
    Bytes description;
    std::size_t offset = 0;
    for (const ZipEntry& entry : entries) {
        const Bytes name_size = little_endian(entry.name.size(), 4);
        if (!entry.shares_previous) {
            const Bytes data = entry.is_deflated
                                   ? compressed(entry.content, libdeflate_deflate_compress)
                                   : entry.content;
            // Version 2.0, no flags, the method, and no date.
            description =
                little_endian(20, 4) + little_endian(entry.is_deflated ? 8 : 0, 6) +
                little_endian(entry.claimed_checksum.value_or(checksum(entry.content)), 4) +
                little_endian(data.size(), 4) +
                little_endian(entry.claimed_size.value_or(entry.content.size()), 4);
            offset = body.size();
            body += fmt::format("PK\3\4{}{}{}{}", description, name_size, entry.name, data);
        }
        directory += fmt::format("PK\1\2{}{}{}{}{}{}", little_endian(20, 2), description, name_size,
                                 little_endian(0, 10), little_endian(offset, 4), entry.name);
    }
    return body + directory + "PK\5\6" + little_endian(0, 4) + little_endian(entries.size(), 2) +
           little_endian(entries.size(), 2) + little_endian(directory.size(), 4) +
           little_endian(body.size(), 6);
}

Bytes png_claiming(std::uint32_t width, std::uint32_t height, std::size_t data_size) {
    return "\x89PNG\r\n\x1A\n" +
           png_chunk("IHDR", big_endian(width) + big_endian(height) + little_endian(8, 5)) +
           png_chunk("IDAT", compressed(Bytes(data_size, '\0'), libdeflate_zlib_compress)) +
           png_chunk("IEND", {});
}

} // namespace cubist::test
