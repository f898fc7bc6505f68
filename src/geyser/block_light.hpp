#pragma once

#include "cubist/base/key.hpp"

#include <string_view>

namespace cubist::geyser {

/// The light that the game's block gives in a complete state, from 0 to 15. A custom block gives
/// none unless its mapping says so.
[[nodiscard]] int light_of(const Key& block, std::string_view state);

} // namespace cubist::geyser
