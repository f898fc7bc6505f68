#include "texture/png.hpp"

#include "base/deflate.hpp"
#include "base/failure.hpp"

#include <fmt/core.h>
#include <spng.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory>

namespace cubist::png {
namespace {

std::string_view as_text(const unsigned char* data, int size) {
    return {reinterpret_cast<const char*>(data), static_cast<std::size_t>(size)};
}

/// Several times as quick as stb's own. Null if memory runs out.
unsigned char* deflate_for_stb(const unsigned char* data, int size, int* packed_size,
                               int /*quality*/) {
    const Result<Bytes> packed =
        guarded([&] { return deflated(as_text(data, size), DeflateWrapping::zlib); });
    auto* copy = packed ? static_cast<unsigned char*>(std::malloc(packed->size())) : nullptr;
    if (copy != nullptr) {
        std::ranges::copy(*packed, copy);
        *packed_size = static_cast<int>(packed->size());
    }
    return copy;
}

} // namespace
} // namespace cubist::png

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS cubist::png::deflate_for_stb
#define STBIW_CRC32(data, size) cubist::crc32_of(cubist::png::as_text(data, size))
#include <stb_image_write.h>

namespace cubist::png {
namespace {

using Decoder = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

Decoder decoder_for(std::string_view bytes) {
    // The decoder keeps a few rows of its own.
    constexpr std::uint32_t longest_side = 1U << 20U;
    Decoder decoder(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free);
    if (!decoder) {
        throw std::bad_alloc();
    }
    spng_set_crc_action(decoder.get(), SPNG_CRC_USE, SPNG_CRC_USE);
    spng_set_image_limits(decoder.get(), longest_side, longest_side);
    spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size());
    return decoder;
}

/// Only the chunks that make the pixels. The decoder would inflate the others, and refuse a file
/// for too many of them.
Bytes without_metadata(std::string_view file) {
    constexpr std::size_t chunk_frame = 12;
    Bytes kept(signature);
    kept.reserve(file.size());
    for (file.remove_prefix(signature.size()); file.size() >= 8;) {
        std::size_t length = 0;
        for (const char byte : file.substr(0, 4)) {
            length = length << 8U | static_cast<unsigned char>(byte);
        }
        const std::string_view chunk = file.substr(0, chunk_frame + length);
        const std::string_view type = chunk.substr(4, 4);
        if (type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT" ||
            type == "IEND") {
            kept += chunk;
        }
        file.remove_prefix(chunk.size());
    }
    return kept;
}

} // namespace

glm::ivec2 measure(std::string_view bytes) {
    spng_ihdr header{};
    if (spng_get_ihdr(decoder_for(bytes).get(), &header) != SPNG_OK) {
        fail("the PNG's header is damaged, or claims too large a size");
    }
    return {header.width, header.height};
}

Image decode(std::string_view bytes, glm::ivec2 size) {
    const Bytes essential = without_metadata(bytes);
    Image image = Image::filled(size, {});
    const int code =
        spng_decode_image(decoder_for(essential).get(), image.pixels.data(),
                          image.pixels.size() * sizeof(Rgba), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (code == SPNG_EMEM) {
        throw std::bad_alloc();
    }
    if (code != SPNG_OK) {
        fail(fmt::format("cannot decode the image: {}", spng_strerror(code)));
    }
    return image;
}

Bytes encode(const Image& image) {
    if (image.pixels.empty() || image.pixels.size() > INT_MAX / 8) {
        fail(fmt::format("cannot write a PNG of {} by {}", image.size.x, image.size.y));
    }
    // Trying all five filters on each row takes longer than deflating does.
    constexpr int difference_from_above = 2;
    [[maybe_unused]] static const int filter = stbi_write_force_png_filter = difference_from_above;
    int length = 0;
    const std::unique_ptr<unsigned char, decltype(&std::free)> file(
        stbi_write_png_to_mem(&image.pixels.front().r, 0, image.size.x, image.size.y, 4, &length),
        std::free);
    if (!file) {
        throw std::bad_alloc();
    }
    return Bytes(as_text(file.get(), length));
}

} // namespace cubist::png
