#pragma once

#include "resource/json.hpp"

#include <numbers>

// Bedrock's space is cubist's mirrored in X, in sixteenths of a block and in degrees.

namespace cubist::bedrock {

inline constexpr float pixel = 1.0F / 16;
inline constexpr float degree = std::numbers::pi_v<float> / 180;

inline constexpr glm::vec3 position_unit{-pixel, pixel, pixel};
inline constexpr glm::vec3 angle_unit{-degree, -degree, degree};

/// Absent is zero.
[[nodiscard]] inline glm::vec3 read_position(Json value) {
    return value.vec3(glm::vec3(0)) * position_unit;
}
[[nodiscard]] inline glm::vec3 read_angles(Json value) {
    return value.vec3(glm::vec3(0)) * angle_unit;
}
[[nodiscard]] inline glm::quat read_rotation(Json value) {
    return rotation_zyx(read_angles(value));
}

} // namespace cubist::bedrock
