#pragma once

#include "cubist/texture/image.hpp"

#include <cstdint>

namespace cubist {

/// How one instance differs in colour from the others of its model. Colours are sRGB.
struct Look {
    /// Multiplies every colour. Its alpha is the instance's opacity.
    Rgba tint{255};
    /// Mixed over the surface by its alpha. A hurt mob is (255, 0, 0, 77).
    Rgba overlay{0};
    /// Minecraft's light levels, from 0 to 15.
    std::uint8_t block_light = 0;
    std::uint8_t sky_light = 15;

    bool operator==(const Look&) const = default;
};

} // namespace cubist
