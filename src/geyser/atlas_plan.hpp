#pragma once

#include "geyser/geometry.hpp"

#include <span>
#include <vector>

namespace cubist::geyser {

/// Texels around each sprite that repeat its edge, except along the atlas's own edges.
inline constexpr int atlas_padding = 1;

struct SpriteSize {
    /// Of one frame.
    glm::ivec2 size{0};
    bool is_animated = false;
};

struct AtlasLayout {
    glm::ivec2 size{0};
    /// Places in the list of sprites, rising.
    std::vector<std::size_t> sprites;
    /// One for each. It is smaller than its sprite only if one model's sprites overflow an atlas.
    std::vector<Region> regions;
    /// Places in the list of models.
    std::vector<std::size_t> models;

    /// Where one of its sprites is in `sprites`.
    [[nodiscard]] std::size_t place_of(std::size_t sprite) const;
    [[nodiscard]] const Region& region_of(std::size_t sprite) const {
        return regions[place_of(sprite)];
    }
};

/// Models that share a sprite share an atlas, as far as it stays within `largest_texture`. An
/// atlas is copied for each frame, so only models with the same animated sprites share one.
///
/// A model is a list of places in `sprites`. One with none is in no atlas.
[[nodiscard]] std::vector<AtlasLayout>
plan_atlases(std::span<const std::vector<std::size_t>> models, std::span<const SpriteSize> sprites);

} // namespace cubist::geyser
