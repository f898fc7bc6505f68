#pragma once

#include "cubist/texture/texture.hpp"

namespace cubist::gl {

/// The next mip level. sRGB colours are averaged as light, and all are weighted by alpha, so that
/// clear texels leave no dark fringe. Only clear texels give a clear one.
[[nodiscard]] Image halved(const Image& image, ColorSpace space);

} // namespace cubist::gl
