#pragma once

#include "animation/bound_track.hpp"

#include <span>

namespace cubist {

/// One span of several tracks, at one moment of it.
struct CurveRow {
    std::span<const BoundTrack> tracks;
    /// Each track's terms together, lowest power first.
    const glm::vec4* terms = nullptr;
    /// 2 or 4.
    std::size_t terms_each = 0;
    float progress = 0;
};

/// Adds `weight` of each track's value to its channel.
void add_curves(const CurveRow& row, float weight, Channels pose);

} // namespace cubist
