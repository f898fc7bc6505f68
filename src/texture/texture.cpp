#include "cubist/texture/texture.hpp"

#include "base/hash.hpp"

#include <bit>
#include <cmath>
#include <span>
#include <string_view>

namespace cubist {
namespace {

/// Notes, without a branch, whether any alpha is below 255 and whether any is between the two ends.
struct AlphaSurvey {
    std::uint32_t missing_bits = 0;
    std::uint32_t middle_bits = 0;

    void add(const Rgba& pixel) {
        constexpr int shift = std::endian::native == std::endian::little ? 24 : 0;
        const std::uint32_t alpha = std::bit_cast<std::uint32_t>(pixel) >> shift & 0xFFU;
        missing_bits |= alpha ^ 0xFFU;
        middle_bits |= (alpha + 1) & 0xFEU;
    }
};

Coverage coverage_of(std::span<const Rgba> pixels) {
    // A loop of fixed length is compiled to SIMD.
    constexpr std::size_t block = 64;
    AlphaSurvey survey;
    for (; pixels.size() >= block && survey.middle_bits == 0; pixels = pixels.subspan(block)) {
        for (std::size_t index = 0; index < block; ++index) {
            survey.add(pixels[index]);
        }
    }
    for (const Rgba& pixel : pixels.first(std::min(block, pixels.size()))) {
        survey.add(pixel);
    }
    if (survey.middle_bits != 0) {
        return Coverage::translucent;
    }
    return survey.missing_bits != 0 ? Coverage::cutout : Coverage::opaque;
}

} // namespace

Flipbook::Moment Flipbook::at(double seconds) const {
    double period = 0;
    for (const Frame& frame : frames) {
        period += frame.seconds;
    }
    if (period <= 0) {
        return {};
    }
    double left = seconds - period * std::floor(seconds / period);
    std::size_t index = 0;
    for (; index + 1 < frames.size() && left >= frames[index].seconds; ++index) {
        left -= frames[index].seconds;
    }
    return {.cell = frames[index].cell,
            .next_cell = frames[(index + 1) % frames.size()].cell,
            .blend = interpolate ? static_cast<float>(left) / frames[index].seconds : 0};
}

Texture Texture::from(std::string name, Image image) {
    const std::string_view bytes(reinterpret_cast<const char*>(image.pixels.data()),
                                 image.pixels.size() * sizeof(Rgba));
    Texture texture{.name = std::move(name),
                    .size = image.size,
                    .hash = hash_bytes(bytes, image.size.x),
                    .coverage = coverage_of(image.pixels)};
    texture.image = std::make_shared<const Image>(std::move(image));
    return texture;
}

Texture Texture::placeholder(std::string name) {
    constexpr int side = 16;
    Image image = Image::filled(glm::ivec2(side), {0, 0, 0, 255});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if ((x < side / 2) != (y < side / 2)) {
                image.at(x, y) = {248, 0, 248, 255};
            }
        }
    }
    Texture texture = from(std::move(name), std::move(image));
    texture.is_placeholder = true;
    return texture;
}

Image Texture::first_frame() const {
    return image->cropped(cell_corner(flipbook.at(0).cell), cell_size());
}

} // namespace cubist
