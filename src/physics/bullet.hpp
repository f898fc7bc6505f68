#pragma once

#include "physics/rigid.hpp"

#include <btBulletDynamicsCommon.h>

namespace cubist::physics {

/// Bullet's lengths in a metre. These are MikuMikuDance's units: Bullet's margins and thresholds
/// are fixed, and too coarse for a strand of hair that is measured in metres.
inline constexpr float bullet_scale = 12.5F;

[[nodiscard]] inline btVector3 to_bullet(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

[[nodiscard]] inline glm::vec3 from_bullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// `origin` is where Bullet's own lies in the world.
[[nodiscard]] inline btVector3 to_bullet(glm::dvec3 point, glm::dvec3 origin) {
    return to_bullet(glm::vec3(point - origin) * bullet_scale);
}

[[nodiscard]] inline glm::dvec3 from_bullet(const btVector3& point, glm::dvec3 origin) {
    return origin + glm::dvec3(from_bullet(point) / bullet_scale);
}

[[nodiscard]] inline btTransform to_bullet(const Rigid& pose, glm::dvec3 origin) {
    const glm::quat& turn = pose.rotation;
    return btTransform({turn.x, turn.y, turn.z, turn.w}, to_bullet(pose.position, origin));
}

[[nodiscard]] inline Rigid from_bullet(const btTransform& transform, glm::dvec3 origin) {
    const btQuaternion turn = transform.getRotation();
    return {from_bullet(transform.getOrigin(), origin), {turn.w(), turn.x(), turn.y(), turn.z()}};
}

} // namespace cubist::physics
