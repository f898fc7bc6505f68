#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_precision.hpp>

#include <cstddef>

// A host's GLM_FORCE_* macros would change the layout of cubist's public types.
static_assert(sizeof(glm::vec3) == 12 && alignof(glm::vec4) == 4,
              "cubist needs glm's default, packed types");
static_assert(offsetof(glm::quat, w) == 12, "cubist needs glm's default quaternion order, xyzw");

namespace cubist {

inline constexpr glm::quat no_rotation{1.0F, 0.0F, 0.0F, 0.0F};

/// `Rz·Ry·Rx`: turns about X first. Angles are radians.
[[nodiscard]] inline glm::quat rotation_zyx(glm::vec3 angles) { return {angles}; }

/// `Rx·Ry·Rz`: turns about Z first. Angles are radians.
[[nodiscard]] inline glm::quat rotation_xyz(glm::vec3 angles) {
    return glm::conjugate(rotation_zyx(-angles));
}

/// The unit vector along `vector`, or `fallback` when it has no direction.
[[nodiscard]] inline glm::vec3 normalize_or(glm::vec3 vector, glm::vec3 fallback) {
    const float length = glm::length(vector);
    return length > 1e-18F && length < 1e18F ? vector / length : fallback;
}

} // namespace cubist
