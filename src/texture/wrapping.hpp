#pragma once

#include "cubist/texture/texture.hpp"

#include <algorithm>

namespace cubist {

/// The texel that a sampler reads at `index` of a row of `size`.
[[nodiscard]] inline int wrapped(int index, int size, Wrap wrap) {
    if (wrap == Wrap::clamp) {
        return std::clamp(index, 0, size - 1);
    }
    const int period = wrap == Wrap::mirror ? 2 * size : size;
    const int place = (index % period + period) % period;
    return place < size ? place : period - 1 - place;
}

/// What a sampler sees of one cell, in a rectangle of texels that may reach outside it.
[[nodiscard]] inline Image unwrapped(const Texture& texture, int cell, glm::ivec2 corner,
                                     glm::ivec2 extent) {
    const glm::ivec2 origin = texture.cell_corner(cell);
    const glm::ivec2 size = texture.cell_size();
    Image result = Image::filled(extent, {});
    for (int y = 0; y < extent.y; ++y) {
        const int row = origin.y + wrapped(corner.y + y, size.y, texture.sampler.wrap_v);
        for (int x = 0; x < extent.x; ++x) {
            const int column = origin.x + wrapped(corner.x + x, size.x, texture.sampler.wrap_u);
            result.at(x, y) = texture.image->at(column, row);
        }
    }
    return result;
}

} // namespace cubist
