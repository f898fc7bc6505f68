#pragma once

#include "cubist/loading/load_context.hpp"
#include "model/cube.hpp"
#include "resource/json.hpp"

#include <optional>
#include <string>
#include <vector>

namespace cubist::java {

/// Model files count in sixteenths of a block, and of a texture.
inline constexpr float pixels_a_block = 16;
inline constexpr int full_light = 15;

struct Face {
    Direction side = Direction::down;
    /// A texture variable, without `#`.
    std::string texture;
    /// From 0 to 16 over one frame. The default is filled in.
    UvRect uv{0};
    /// Clockwise, from 0 to 3.
    int quarter_turns = 0;
    /// The neighbour that hides it.
    std::optional<Direction> cull;
    int tint_index = -1;
    /// From `forge_data` and `shade_direction_override`.
    Rgba color{255};
    /// The least light level, from 0 to 15.
    int light = 0;
};

/// A box, in sixteenths. It is inside out where `from > to`.
struct Element {
    glm::vec3 from{0};
    glm::vec3 to{0};
    glm::vec3 origin{8};
    /// Degrees, as `Rz·Ry·Rx`.
    glm::vec3 angles{0};
    /// What `rescale` asks for: about the origin, before the rotation.
    glm::vec3 stretch{1};
    bool shade = true;
    /// Only those that the file has.
    std::vector<Face> faces;

    /// Stretches, rotates, and turns sixteenths into blocks.
    [[nodiscard]] Affine placement() const;
};

[[nodiscard]] std::vector<Element> read_elements(LoadContext& context, Json elements);

/// An id or a name, which is copied so often that it has to be short.
[[nodiscard]] std::string_view read_name(Json name);
[[nodiscard]] std::string_view read_member_name(Json member);

/// `RRGGBB` or `AARRGGBB`.
[[nodiscard]] std::optional<Rgba> parse_color(std::string_view digits);

/// `0xAARRGGBB` as a number, signed or not.
[[nodiscard]] Rgba read_packed_color(Json color);

/// Either of those.
[[nodiscard]] Rgba read_color(Json color);

/// From `0xAARRGGBB`.
[[nodiscard]] constexpr Rgba from_argb(std::uint32_t argb) {
    return {(argb >> 16U) & 255U, (argb >> 8U) & 255U, argb & 255U, argb >> 24U};
}

[[nodiscard]] inline Rgba multiply(Rgba left, Rgba right) {
    return {(glm::uvec4(left) * glm::uvec4(right) + 127U) / 255U};
}

[[nodiscard]] int read_light_level(Json level);

/// Degrees that are a multiple of 90, as a count from 0 to 3.
[[nodiscard]] int read_quarter_turns(Json degrees);

/// Also takes `bottom`, as the game once did.
[[nodiscard]] std::optional<Direction> side_named(std::string_view name);

/// A side's name, which must be known.
[[nodiscard]] Direction read_side(Json name);

} // namespace cubist::java
