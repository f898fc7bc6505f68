#pragma once

#include "animation/channels.hpp"
#include "animation/curve.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace cubist {

/// How a track's change from rest meets the pose, in the order in which they do.
enum class Operation : std::uint8_t { add, scale, turn, replace };

[[nodiscard]] Operation operation_of(const Track& track);

/// A track and one channel that it drives.
struct BoundTrack {
    glm::vec4 rest{0};
    std::uint32_t channel = 0;
    const Track* source = nullptr;

    [[nodiscard]] std::vector<float> key_times() const;

    /// The values less the rest pose's; for a factor, less 1.
    [[nodiscard]] Cubic as_change(Cubic values) const;

    /// The change in one span, if that is a polynomial.
    [[nodiscard]] std::optional<Cubic> change_in(std::size_t span) const;

    [[nodiscard]] bool is_polynomial() const;
};

} // namespace cubist
