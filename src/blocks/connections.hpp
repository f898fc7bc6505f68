#pragma once

#include "cubist/blocks/extensions.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace cubist::blocks {

/// A texture's four directions, clockwise from up, with v pointing down.
inline constexpr std::array<glm::ivec2, 4> texture_directions{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// What a connection type answers, for every case.
struct FormTable {
    /// The first is empty, for the plain texture.
    std::vector<std::string> suffixes;
    /// A place in `suffixes`. Bits 0 to 3 of the index are the `texture_directions`, and bit 4 + n
    /// is the corner after direction n.
    std::array<std::uint16_t, 256> forms{};
    bool looks_at_corners = false;

    explicit FormTable(const ConnectionType& type);
};

/// A face whose texture depends on the blocks around it.
struct Connection {
    /// A place in the shape's faces.
    std::size_t face = 0;
    /// The neighbour in each of the `texture_directions`, or zero if that side is not looked at.
    std::array<glm::ivec3, 4> steps{};
    std::shared_ptr<const FormTable> table;
    /// One for each of the table's suffixes.
    std::vector<std::uint32_t> paints;
    /// Built in, or among the extensions.
    const ConnectionPredicate* predicate = nullptr;

    /// `joins` says whether the block at an offset matches.
    template <class Test>
    [[nodiscard]] std::uint32_t paint(const Test& joins) const {
        unsigned index = 0;
        for (unsigned side = 0; side < 4; ++side) {
            const glm::ivec3 step = steps[side];
            const glm::ivec3 next = steps[(side + 1) % 4];
            if (step == glm::ivec3(0)) {
                continue;
            }
            index |= joins(step) ? 1U << side : 0U;
            if (table->looks_at_corners && next != glm::ivec3(0)) {
                index |= joins(step + next) ? 16U << side : 0U;
            }
        }
        return paints[table->forms[index]];
    }
};

/// The host's, else the built-in one, else null.
[[nodiscard]] const ConnectionType* find_connection_type(const Extensions& extensions,
                                                         std::string_view name);
[[nodiscard]] const ConnectionPredicate* find_connection_predicate(const Extensions& extensions,
                                                                   std::string_view name);

} // namespace cubist::blocks
