#pragma once

#include "cubist/base/math.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace cubist {

/// A side of a block. North is -Z and east is +X.
enum class Direction : std::uint8_t { down, up, north, south, west, east };

inline constexpr std::array all_directions{Direction::down,  Direction::up,   Direction::north,
                                           Direction::south, Direction::west, Direction::east};

[[nodiscard]] constexpr std::size_t index_of(Direction side) {
    return static_cast<std::size_t>(side);
}

[[nodiscard]] constexpr Direction opposite(Direction side) {
    return static_cast<Direction>(index_of(side) ^ 1U);
}

/// The step to the block on that side.
[[nodiscard]] constexpr glm::ivec3 offset_of(Direction side) {
    constexpr std::array<glm::ivec3, 6> offsets{
        {{0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}}};
    return offsets[index_of(side)];
}

[[nodiscard]] constexpr std::string_view name_of(Direction side) {
    constexpr std::array<std::string_view, 6> names{"down", "up", "north", "south", "west", "east"};
    return names[index_of(side)];
}

[[nodiscard]] constexpr std::optional<Direction> direction_named(std::string_view name) {
    for (const Direction side : all_directions) {
        if (name_of(side) == name) {
            return side;
        }
    }
    return std::nullopt;
}

/// A set of the 26 blocks around one, diagonals included. Each offset component is -1, 0 or 1.
class Neighbors {
public:
    constexpr void add(glm::ivec3 offset) { bits_ |= bit(offset); }
    constexpr void add(Direction side) { add(offset_of(side)); }
    [[nodiscard]] constexpr bool has(glm::ivec3 offset) const { return (bits_ & bit(offset)) != 0; }
    [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }

    bool operator==(const Neighbors&) const = default;

private:
    static constexpr std::uint32_t bit(glm::ivec3 offset) {
        return 1U << static_cast<unsigned>(13 + offset.x + 3 * offset.y + 9 * offset.z);
    }

    std::uint32_t bits_ = 0;
};

} // namespace cubist
