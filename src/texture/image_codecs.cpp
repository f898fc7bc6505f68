#include "base/failure.hpp"
#include "cubist/texture/image.hpp"

#include <fmt/core.h>

#include <climits>
#include <cstdlib>
#include <cstring>
#include <memory>

#ifdef CUBIST_WITH_WEBP
#include <webp/decode.h>
#endif

namespace cubist {
namespace {

/// The most that the decoder on this thread may ask for at once. A header says nothing about how
/// far the data behind it inflates.
thread_local std::size_t allocation_cap = 0;
thread_local bool was_capped = false;

void* capped_realloc(void* memory, std::size_t size) {
    was_capped = size > allocation_cap;
    return was_capped ? nullptr : std::realloc(memory, size);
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
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_MALLOC(size) cubist::capped_realloc(nullptr, size)
#define STBI_REALLOC(memory, size) cubist::capped_realloc(memory, size)
#define STBI_FREE(memory) std::free(memory)
#include <stb_image.h>
#pragma GCC diagnostic pop

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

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
    check_limit(bytes.size(), INT_MAX, "bytes", "file_bytes");
    glm::ivec2 size{};
    if (is_webp(bytes)) {
        size = measure_webp(bytes);
    } else {
        allocation_cap = decoder_tables;
        stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &size.x, &size.y,
                              nullptr);
        // A BMP that is stored from the top has a negative height.
        size.y = size.y == INT_MIN ? 0 : std::abs(size.y);
    }
    if (size.x <= 0 || size.y <= 0) {
        fail(bytes.starts_with("\x89PNG")
                 ? "the PNG's header is damaged, or claims too large a size"
                 : "not a PNG, JPEG, BMP, TGA, GIF or WebP image");
    }
    return size;
}

const char* decoder_failure() {
    if (was_capped) {
        return "it holds more data than its size allows";
    }
    const char* reason = stbi_failure_reason();
    return reason != nullptr && *reason != '\0' ? reason : "it is damaged";
}

} // namespace

Result<glm::ivec2> image_size(std::string_view bytes) {
    return guarded([bytes] { return measure(bytes); });
}

Result<Image> decode_image(std::string_view bytes, const Limits& limits) {
    return guarded([&] {
        glm::ivec2 size = measure(bytes);
        const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
        check_limit(count, limits.image_pixels, "pixels", "image_pixels");
        if (is_webp(bytes)) {
            return decode_webp(bytes, size);
        }

        // Up to 8 bytes a pixel, in buffers that grow by doubling.
        allocation_cap = 2 * (8 * count + size.y + bytes.size()) + decoder_tables;
        was_capped = false;
        int channels = 0;
        const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
            stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &size.x, &size.y,
                                  &channels, 4),
            stbi_image_free);
        if (!decoded) {
            fail(fmt::format("cannot decode the image: {}", decoder_failure()));
        }
        const auto* pixels = reinterpret_cast<const Rgba*>(decoded.get());
        return Image{size, {pixels, pixels + static_cast<std::size_t>(size.x) * size.y}};
    });
}

Result<Bytes> encode_png(const Image& image) {
    return guarded([&image] {
        if (image.pixels.empty() || image.pixels.size() > INT_MAX / 8) {
            fail(fmt::format("cannot write a PNG of {} by {}", image.size.x, image.size.y));
        }
        int length = 0;
        const std::unique_ptr<unsigned char, decltype(&std::free)> png(
            stbi_write_png_to_mem(&image.pixels.front().r, 0, image.size.x, image.size.y, 4,
                                  &length),
            std::free);
        if (!png) {
            throw std::bad_alloc();
        }
        return Bytes(png.get(), png.get() + length);
    });
}

} // namespace cubist
