#pragma once

#include "cubist/blocks/extensions.hpp"

namespace cubist::blocks {

/// From the packs' colour map, or that of plains if they have none.
[[nodiscard]] Rgba grass_color(LoadContext& context, float temperature, float downfall);

/// The game keeps these colours in code, so they go by the block's name, as on plains.
[[nodiscard]] Rgba usual_block_tint(LoadContext& context, const BlockState& state);

/// The same for the first layer of a flat item that has no definition under `items/`.
[[nodiscard]] Rgba usual_layer_tint(LoadContext& context, const Key& item);

} // namespace cubist::blocks
