#include "base/failure.hpp"
#include "cubist/texture/image.hpp"
#include "texture/png.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory>

#ifdef CUBIST_WITH_WEBP
#include <webp/decode.h>
#endif

namespace cubist {
namespace {

/// What the decoder on this thread may still ask for. A header does not say how much it will need.
thread_local std::size_t allowance = 0;
thread_local bool was_capped = false;

void* capped_realloc(void* memory, std::size_t size) {
    if (size > allowance) {
        was_capped = true;
        return nullptr;
    }
    allowance -= size;
    return std::realloc(memory, size);
}

} // namespace
} // namespace cubist

// stb casts what our macros give it.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_MALLOC(size) cubist::capped_realloc(nullptr, size)
#define STBI_REALLOC(memory, size) cubist::capped_realloc(memory, size)
#define STBI_FREE(memory) std::free(memory)
#include <stb_image.h>
#pragma GCC diagnostic pop

namespace cubist {
namespace {

constexpr std::size_t decoder_tables = 1U << 20U;

const std::uint8_t* data_of(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

#ifdef CUBIST_WITH_WEBP
glm::ivec2 measure_webp(std::string_view bytes) {
    glm::ivec2 size{};
    WebPGetInfo(data_of(bytes), bytes.size(), &size.x, &size.y);
    return size;
}

Image decode_webp(std::string_view bytes, glm::ivec2 size) {
    Image image = Image::filled(size, {});
    if (WebPDecodeRGBAInto(data_of(bytes), bytes.size(), &image.pixels.front().r,
                           image.pixels.size() * sizeof(Rgba), size.x * 4) == nullptr) {
        fail("cannot decode the image: damaged WebP");
    }
    return image;
}
#else
glm::ivec2 measure_webp(std::string_view) { fail("cubist was built without WebP"); }
Image decode_webp(std::string_view, glm::ivec2) { fail("cubist was built without WebP"); }
#endif

glm::ivec2 measure(std::string_view bytes) {
    if (png::has_signature(bytes)) {
        return png::measure(bytes);
    }
    check_limit(bytes.size(), INT_MAX, "bytes", "file_bytes");
    glm::ivec2 size{};
    if (is_webp(bytes)) {
        size = measure_webp(bytes);
    } else {
        allowance = decoder_tables;
        stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &size.x, &size.y,
                              nullptr);
        // A BMP that is stored from the top has a negative height.
        size.y = size.y == INT_MIN ? 0 : std::abs(size.y);
    }
    if (size.x <= 0 || size.y <= 0) {
        fail("not a PNG, JPEG, BMP, TGA, GIF or WebP image");
    }
    return size;
}

/// The largest image and what may inflate beside it, or more for a photograph whose file is large
/// too.
std::size_t decoding_memory(std::string_view bytes, const Limits& limits) {
    constexpr std::size_t bytes_a_file_byte = 256;
    return std::max(sizeof(Rgba) * limits.image_pixels + limits.inflated_bytes,
                    bytes_a_file_byte * bytes.size());
}

[[noreturn]] void fail_for_memory(std::size_t most) {
    fail(fmt::format("decoding the image takes more than {} bytes (Limits::image_pixels and "
                     "Limits::inflated_bytes)",
                     most));
}

/// Each scan of a progressive JPEG visits the whole image, however short the scan is.
void check_jpeg_scans(std::string_view bytes) {
    constexpr std::string_view scan_marker = "\xFF\xDA";
    // Metadata holds the same two bytes by chance.
    const std::size_t most = 32 + bytes.size() / 32'768;
    std::size_t scans = 0;
    for (std::size_t at = bytes.find(scan_marker); at != std::string_view::npos;
         at = bytes.find(scan_marker, at + 1)) {
        if (++scans > most) {
            fail(fmt::format("cannot decode the image: the JPEG has more than {} scans", most));
        }
    }
}

Image decode_with_stb(std::string_view bytes, std::size_t memory) {
    if (bytes.starts_with("\xFF")) {
        check_jpeg_scans(bytes);
    }
    allowance = memory + decoder_tables;
    was_capped = false;
    glm::ivec2 size{};
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &size.x, &size.y,
                              &channels, 4),
        stbi_image_free);
    if (was_capped) {
        fail_for_memory(memory);
    }
    if (!decoded) {
        const char* reason = stbi_failure_reason();
        fail(fmt::format("cannot decode the image: {}",
                         reason != nullptr && *reason != '\0' ? reason : "it is damaged"));
    }
    const auto* pixels = reinterpret_cast<const Rgba*>(decoded.get());
    return {size, {pixels, pixels + static_cast<std::size_t>(size.x) * size.y}};
}

} // namespace

Result<glm::ivec2> image_size(std::string_view bytes) {
    return guarded([bytes] { return measure(bytes); });
}

Result<Image> decode_image(std::string_view bytes, const Limits& limits) {
    return guarded([&] {
        const glm::ivec2 size = measure(bytes);
        const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
        check_limit(count, limits.image_pixels, "pixels", "image_pixels");
        if (png::has_signature(bytes)) {
            return png::decode(bytes, size);
        }
        // The other decoders may keep a whole copy of their own.
        const std::size_t memory = decoding_memory(bytes, limits);
        if (2 * sizeof(Rgba) * count > memory) {
            fail_for_memory(memory);
        }
        return is_webp(bytes) ? decode_webp(bytes, size) : decode_with_stb(bytes, memory);
    });
}

Result<Bytes> encode_png(const Image& image) {
    return guarded([&image] { return png::encode(image); });
}

} // namespace cubist
