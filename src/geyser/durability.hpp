#pragma once

#include "cubist/base/key.hpp"

#include <optional>

namespace cubist::geyser {

/// The `max_damage` that the game gives an item, if it wears at all.
[[nodiscard]] std::optional<int> max_damage(const Key& item);

/// The least damage whose share of `most` reaches `fraction`, compared in float as the game does.
/// `fraction` is from 0 to 1.
[[nodiscard]] int least_damage(float fraction, int most);

} // namespace cubist::geyser
