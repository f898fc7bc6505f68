#pragma once

#include "cubist/base/transform.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace cubist {

/// Where Minecraft shows an item.
enum class DisplaySlot : std::uint8_t {
    gui,
    ground,
    fixed,
    head,
    on_shelf,
    firstperson_righthand,
    firstperson_lefthand,
    thirdperson_righthand,
    thirdperson_lefthand
};

inline constexpr std::size_t display_slot_count = 9;

[[nodiscard]] std::string_view name_of(DisplaySlot slot);
[[nodiscard]] std::optional<DisplaySlot> display_slot_named(std::string_view name);

/// As a model file states it, but in blocks and radians.
struct DisplayTransform {
    glm::vec3 translation{0};
    /// `Rx·Ry·Rz`.
    glm::vec3 angles{0};
    glm::vec3 scale{1};

    bool operator==(const DisplayTransform&) const = default;
};

struct Display {
    /// The point of the model that a slot turns about and moves to its own origin.
    glm::vec3 pivot{0};
    /// By `DisplaySlot`.
    std::array<std::optional<DisplayTransform>, display_slot_count> slots;

    /// In the `gui` slot it is lit from the front, as flat items are, and not from the side.
    bool front_light = false;

    /// A missing left hand copies the right, and a left hand is always mirrored, as in the game.
    [[nodiscard]] DisplayTransform resolve(DisplaySlot slot) const;

    /// From model space to the slot's.
    [[nodiscard]] Affine matrix(DisplaySlot slot) const;

    /// The same, as `Scene::attach` takes it.
    [[nodiscard]] Transform transform(DisplaySlot slot) const;
};

} // namespace cubist
