#pragma once

#include "cubist/base/math.hpp"

#include <cstdint>

namespace cubist::physics {

enum class LineKind : std::uint8_t {
    /// A body or a collider that follows its bone.
    follows,
    /// A body or a link of a chain that is being simulated.
    moves,
    sleeps
};

/// A piece of a wire picture of the simulation, in world space.
struct Line {
    glm::dvec3 from{0};
    glm::dvec3 to{0};
    LineKind kind = LineKind::follows;
};

} // namespace cubist::physics
