#include "geyser/pictures.hpp"

#include "formats/java/elements.hpp"

#include <algorithm>

namespace cubist::geyser {
namespace {

/// Weighted by alpha, so that the colour under clear texels does not show.
Rgba average(const Image& image, glm::ivec2 low, glm::ivec2 high) {
    glm::u64vec4 sum(0);
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const glm::u64vec4 texel(image.at(x, y));
            sum += glm::u64vec4(texel.r * texel.a, texel.g * texel.a, texel.b * texel.a, texel.a);
        }
    }
    const auto count = static_cast<std::uint64_t>(high.x - low.x) * (high.y - low.y);
    return sum.a == 0 ? Rgba(0)
                      : Rgba((glm::u64vec3(sum) + sum.a / 2) / sum.a, (sum.a + count / 2) / count);
}

Image resampled(const Image& image, glm::ivec2 corner, glm::ivec2 extent, glm::ivec2 size) {
    const auto source_of = [&](glm::i64vec2 texel) {
        return corner + glm::ivec2(texel * glm::i64vec2(extent) / glm::i64vec2(size));
    };
    Image result = Image::filled(size, {});
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::ivec2 low = source_of({x, y});
            result.at(x, y) = average(image, low, glm::max(source_of({x + 1, y + 1}), low + 1));
        }
    }
    return result;
}

} // namespace

glm::ivec2 fitted(glm::ivec2 size, int longest) {
    const std::int64_t side = std::max({size.x, size.y, longest});
    return glm::max(glm::ivec2(glm::i64vec2(size) * std::int64_t{longest} / side), 1);
}

Image picture_of(const Texture& texture, int cell, glm::ivec2 size, Rgba tint) {
    const glm::ivec2 grid = texture.flipbook.grid;
    const glm::ivec2 corner = texture.cell_corner(std::min(cell, grid.x * grid.y - 1));
    Image picture = size == texture.cell_size()
                        ? texture.image->cropped(corner, size)
                        : resampled(*texture.image, corner, texture.cell_size(), size);
    if (tint != Rgba(255)) {
        for (Rgba& texel : picture.pixels) {
            texel = java::multiply(texel, tint);
        }
    }
    return picture;
}

Rgba blended(Rgba below, Rgba above) {
    if (above.a == 255 || below.a == 0) {
        return above;
    }
    const unsigned upper = above.a * 255U;
    const unsigned lower = below.a * (255U - above.a);
    const unsigned both = upper + lower;
    return {(glm::uvec3(above) * upper + glm::uvec3(below) * lower + both / 2) / both,
            (both + 127) / 255};
}

void paste(const Image& picture, Image& target, glm::ivec2 corner, int margin) {
    const glm::ivec2 low = glm::max(corner - margin, 0);
    const glm::ivec2 high = glm::min(corner + picture.size + margin, target.size);
    for (int y = low.y; y < high.y; ++y) {
        const int row = std::clamp(y - corner.y, 0, picture.size.y - 1);
        for (int x = low.x; x < high.x; ++x) {
            target.at(x, y) = picture.at(std::clamp(x - corner.x, 0, picture.size.x - 1), row);
        }
    }
}

bool wants_blending(const Texture& texture) {
    if (texture.coverage != Coverage::translucent) {
        return false;
    }
    const std::vector<Rgba>& texels = texture.image->pixels;
    const auto clear = std::ranges::count_if(texels, [](Rgba texel) { return texel.a == 0; });
    const auto solid = std::ranges::count_if(texels, [](Rgba texel) { return texel.a == 255; });
    return std::ssize(texels) - clear - solid > clear;
}

} // namespace cubist::geyser
