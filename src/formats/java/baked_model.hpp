#pragma once

#include "cubist/base/direction.hpp"
#include "cubist/model/model.hpp"
#include "formats/java/atlases.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

namespace cubist::java {

/// All of a material but its colour, small enough to compare for each face.
struct Paint {
    /// May be null.
    TexturePtr texture;
    AlphaMode alpha_mode = AlphaMode::opaque;
    bool shade = true;
    bool two_sided = false;
    /// The least light level, from 0 to 15.
    int light = 0;

    bool operator<(const Paint& other) const {
        return std::tie(texture, alpha_mode, shade, two_sided, light) <
               std::tie(other.texture, other.alpha_mode, other.shade, other.two_sided, other.light);
    }
};

/// A quad or a triangle, in blocks.
struct BakedFace {
    std::array<Vertex, 4> corners;
    std::uint8_t corner_count = 4;
    /// The side of the element that it came from, which `uvlock` needs.
    std::optional<Direction> side;
    /// The neighbour that hides it.
    std::optional<Direction> cull;
    /// Overrides the block state's setting.
    std::optional<bool> uv_lock;
    /// A place in `BakedModel::paints`.
    std::uint32_t paint = 0;
    int tint_index = -1;
    Rgba color{255};
};

/// Faces with their textures, before a block state turns them or a tint colours them.
struct BakedModel {
    std::vector<Paint> paints;
    std::vector<BakedFace> faces;
};

} // namespace cubist::java
