#include "cubist/texture/image.hpp"

#include <algorithm>

namespace cubist {

Image Image::filled(glm::ivec2 size, Rgba color) {
    const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
    // Zeros are written many times quicker.
    return {size, color == Rgba(0) ? std::vector<Rgba>(count) : std::vector<Rgba>(count, color)};
}

Image Image::cropped(glm::ivec2 corner, glm::ivec2 extent) const {
    Image part = filled(extent, {});
    for (int y = 0; y < extent.y; ++y) {
        std::copy_n(&at(corner.x, corner.y + y), extent.x, &part.at(0, y));
    }
    return part;
}

} // namespace cubist
