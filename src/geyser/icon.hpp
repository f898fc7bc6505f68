#pragma once

#include "geyser/figure.hpp"

#include <span>

namespace cubist::geyser {

struct Icon {
    Image image;
    /// Some of the model lies outside the inventory slot.
    bool is_clipped = false;
};

/// Draws a figure as the inventory does, with its `gui` transform and light. `textures` goes by
/// skin; for a flat figure it is the one picture of all its layers.
[[nodiscard]] Icon draw_icon(const Figure& figure, std::span<const java::TexturePtr> textures);

} // namespace cubist::geyser
