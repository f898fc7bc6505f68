#pragma once

#include "cubist/base/files.hpp"
#include "cubist/base/limits.hpp"
#include "cubist/base/math.hpp"

#include <string_view>
#include <vector>

namespace cubist {

/// Red, green, blue and straight alpha.
using Rgba = glm::u8vec4;

/// Pixels by rows, from the top left.
struct Image {
    glm::ivec2 size{0};
    std::vector<Rgba> pixels;

    [[nodiscard]] static Image filled(glm::ivec2 size, Rgba color);

    [[nodiscard]] Rgba& at(int x, int y) { return pixels[offset(x, y)]; }
    [[nodiscard]] const Rgba& at(int x, int y) const { return pixels[offset(x, y)]; }
    [[nodiscard]] std::size_t offset(int x, int y) const {
        return static_cast<std::size_t>(y) * size.x + x;
    }

    /// A copy of a rectangle, which must lie inside the image.
    [[nodiscard]] Image cropped(glm::ivec2 corner, glm::ivec2 extent) const;

    bool operator==(const Image&) const = default;
};

/// PNG, JPEG, BMP, TGA, GIF or WebP, told apart by content.
[[nodiscard]] Result<Image> decode_image(std::string_view bytes, const Limits& limits = {});

/// Reads the header only.
[[nodiscard]] Result<glm::ivec2> image_size(std::string_view bytes);

/// The same pixels always give the same bytes.
[[nodiscard]] Result<Bytes> encode_png(const Image& image);

} // namespace cubist
