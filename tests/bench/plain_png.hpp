#pragma once

#include "cubist/texture/image.hpp"

#include <memory>
#include <span>

// PNG by stb_image and stb_image_write, as most programs do it.

namespace cubist::bench {

struct PlainImage {
    glm::ivec2 size{0};
    /// Null if the file did not decode.
    std::shared_ptr<const Rgba> first_pixel;

    [[nodiscard]] std::span<const Rgba> pixels() const {
        return {first_pixel.get(), first_pixel ? static_cast<std::size_t>(size.x) * size.y : 0};
    }
};

[[nodiscard]] PlainImage plain_decode(const Bytes& png);
[[nodiscard]] Bytes plain_encode(const Image& image);

} // namespace cubist::bench
