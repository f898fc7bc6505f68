#include "cubist/model/display.hpp"

#include <algorithm>

namespace cubist {
namespace {

constexpr std::array<std::string_view, display_slot_count> slot_names{"gui",
                                                                      "ground",
                                                                      "fixed",
                                                                      "head",
                                                                      "on_shelf",
                                                                      "firstperson_righthand",
                                                                      "firstperson_lefthand",
                                                                      "thirdperson_righthand",
                                                                      "thirdperson_lefthand"};

} // namespace

std::string_view name_of(DisplaySlot slot) { return slot_names[static_cast<std::size_t>(slot)]; }

std::optional<DisplaySlot> display_slot_named(std::string_view name) {
    const auto index = std::ranges::find(slot_names, name) - slot_names.begin();
    return index < std::ssize(slot_names) ? std::optional(static_cast<DisplaySlot>(index))
                                          : std::nullopt;
}

DisplayTransform Display::resolve(DisplaySlot slot) const {
    const auto index = static_cast<std::size_t>(slot);
    if (slot != DisplaySlot::firstperson_lefthand && slot != DisplaySlot::thirdperson_lefthand) {
        return slots[index].value_or(DisplayTransform{});
    }
    const DisplayTransform right_hand = slots[index - 1].value_or(DisplayTransform{});
    DisplayTransform transform = slots[index].value_or(right_hand);
    transform.translation *= glm::vec3(-1, 1, 1);
    transform.angles *= glm::vec3(1, -1, -1);
    return transform;
}

Transform Display::transform(DisplaySlot slot) const {
    const auto [translation, angles, scale] = resolve(slot);
    const glm::quat rotation = rotation_xyz(angles);
    return {translation - rotation * (scale * pivot), rotation, scale};
}

Affine Display::matrix(DisplaySlot slot) const { return transform(slot).matrix(); }

} // namespace cubist
