#pragma once

#include "cubist/base/function_ref.hpp"

#include <algorithm>
#include <cmath>

namespace cubist {

/// A behaviour depends on its past, so a long time is passed in the game's ticks, at least one.
inline void pass_in_ticks(double seconds, FunctionRef<void(double)> advance) {
    constexpr double ticks_per_second = 20;
    constexpr double most_ticks = 10'000;
    const int ticks =
        static_cast<int>(std::clamp(std::ceil(seconds * ticks_per_second), 1.0, most_ticks));
    for (int tick = 0; tick < ticks; ++tick) {
        advance(seconds / ticks);
    }
}

} // namespace cubist
