#pragma once

#include "cubist/texture/texture.hpp"

namespace cubist::geyser {

/// The longest side of any image in a Bedrock pack.
inline constexpr int largest_texture = 4096;

/// The longest side of an icon or an extruded item. Bedrock keeps all icons in one atlas.
inline constexpr int largest_icon = 256;

/// The size with the same proportions whose sides do not pass `longest`.
[[nodiscard]] glm::ivec2 fitted(glm::ivec2 size, int longest);

/// One cell of a texture at another size, tinted. Texels are repeated to grow and averaged to
/// shrink. A cell that the texture lacks is its last.
[[nodiscard]] Image picture_of(const Texture& texture, int cell, glm::ivec2 size,
                               Rgba tint = Rgba(255));

/// `above` laid over `below`, both with straight alpha.
[[nodiscard]] Rgba blended(Rgba below, Rgba above);

/// Copies `picture` into `target`, and repeats its edges for `margin` texels as far as there is
/// room.
void paste(const Image& picture, Image& target, glm::ivec2 corner, int margin = 0);

/// Whether blending shows it better than an alpha test, which is when more of its texels are half
/// clear than wholly clear.
[[nodiscard]] bool wants_blending(const Texture& texture);

} // namespace cubist::geyser
