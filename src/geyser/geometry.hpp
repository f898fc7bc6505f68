#pragma once

#include "geyser/figure.hpp"

#include <span>
#include <string>

namespace cubist::geyser {

/// The rectangle that a skin has on a geometry's texture, in texels.
struct Region {
    glm::ivec2 corner{0};
    glm::ivec2 size{16};
};

/// A JSON file of the Bedrock pack, and what other files call its content.
struct Asset {
    std::string identifier;
    std::string path;
    std::string text;
};

/// A list of numbers as JSON, to four decimals.
[[nodiscard]] std::string number_list(glm::vec3 numbers);

/// Java's angles or offset, in the signs that Bedrock gives them.
[[nodiscard]] inline glm::vec3 bedrock_angles(glm::vec3 degrees) {
    return degrees * glm::vec3(-1, -1, 1);
}
[[nodiscard]] inline glm::vec3 bedrock_offset(glm::vec3 pixels) {
    return pixels * glm::vec3(-1, 1, 1);
}

/// A figure below the bones `root`, `x`, `y` and `z`, bound to its holder. `regions` goes by skin.
[[nodiscard]] Asset item_geometry(const Figure& figure, std::span<const Region> regions,
                                  glm::ivec2 atlas_size);

/// The same bones for a flat figure, with the attachable's texture of that name extruded.
[[nodiscard]] Asset extruded_geometry(const Figure& figure, std::string_view texture);

/// Each face names its skin as a material instance.
[[nodiscard]] Asset block_geometry(const Figure& figure);

[[nodiscard]] std::string material_instance(std::size_t skin);

} // namespace cubist::geyser
