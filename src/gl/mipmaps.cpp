#include "gl/mipmaps.hpp"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>

namespace cubist::gl {
namespace {

/// Between a channel's bytes and the values that can be averaged.
struct Transfer {
    static constexpr int steps = 4080;

    explicit Transfer(ColorSpace space) {
        const bool is_srgb = space == ColorSpace::srgb;
        for (std::size_t byte = 0; byte < decoded.size(); ++byte) {
            const glm::vec3 value(static_cast<float>(byte) / 255);
            decoded[byte] = steps * (is_srgb ? glm::convertSRGBToLinear(value) : value).x;
        }
        std::size_t byte = 0;
        for (std::size_t step = 0; step < encoded.size(); ++step) {
            while (byte < 255 && 2 * static_cast<float>(step) > decoded[byte] + decoded[byte + 1]) {
                ++byte;
            }
            encoded[step] = static_cast<std::uint8_t>(byte);
        }
    }

    std::array<float, 256> decoded{};
    std::array<std::uint8_t, steps + 1> encoded{};
};

Rgba average(const std::array<Rgba, 4>& texels, const Transfer& transfer) {
    glm::vec3 sum(0);
    int alpha = 0;
    for (const Rgba texel : texels) {
        const auto& decoded = transfer.decoded;
        sum += glm::vec3(decoded[texel.r], decoded[texel.g], decoded[texel.b]) *
               static_cast<float>(16 * texel.a + 1);
        alpha += texel.a;
    }
    const glm::ivec3 step(sum / static_cast<float>(16 * alpha + 4) + 0.5F);
    return {transfer.encoded[step.r], transfer.encoded[step.g], transfer.encoded[step.b],
            (alpha + 3) / 4};
}

/// The second of the two texels under one of half the size. An odd side keeps its last.
int second_of(int index, int half_side, int side) {
    return index + 1 == half_side ? side - 1 : 2 * index + 1;
}

/// A filter mixes the colours of clear texels into the edges beside them.
void color_clear_edges(Image& image) {
    constexpr std::array<glm::ivec2, 8> steps{
        {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            Rgba& texel = image.at(x, y);
            for (std::size_t index = 0; texel.a == 0 && index < steps.size(); ++index) {
                const glm::ivec2 place =
                    glm::clamp(glm::ivec2(x, y) + steps[index], glm::ivec2(0), image.size - 1);
                if (const Rgba beside = image.at(place.x, place.y); beside.a != 0) {
                    texel = {beside.r, beside.g, beside.b, 0};
                    break;
                }
            }
        }
    }
}

} // namespace

Image halved(const Image& image, ColorSpace space) {
    static const Transfer srgb(ColorSpace::srgb);
    static const Transfer linear(ColorSpace::linear);
    const Transfer& transfer = space == ColorSpace::srgb ? srgb : linear;
    Image half = Image::filled(glm::max(image.size / 2, 1), {});
    for (int y = 0; y < half.size.y; ++y) {
        const int below = second_of(y, half.size.y, image.size.y);
        for (int x = 0; x < half.size.x; ++x) {
            const int right = second_of(x, half.size.x, image.size.x);
            half.at(x, y) = average({image.at(2 * x, 2 * y), image.at(right, 2 * y),
                                     image.at(2 * x, below), image.at(right, below)},
                                    transfer);
        }
    }
    color_clear_edges(half);
    return half;
}

} // namespace cubist::gl
