#pragma once

#include "cubist/loading/load_context.hpp"

namespace cubist {

/// An image file as Minecraft shows it: with the flipbook of the `.mcmeta` beside it. A faulty
/// `.mcmeta` is reported, and leaves a still.
[[nodiscard]] Result<Texture> read_sprite(LoadContext& context, const Key& image);

} // namespace cubist
