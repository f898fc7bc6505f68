#pragma once

#include "cubist/model/skeleton.hpp"

#include <cstdint>
#include <string>

namespace cubist {

enum class BodyShape : std::uint8_t { sphere, box, capsule };

enum class BodyMode : std::uint8_t { follows_bone, drives_bone, drives_rotation };

struct RigidBody {
    std::string name;
    BoneIndex bone = no_bone;
    BodyMode mode = BodyMode::follows_bone;
    BodyShape shape = BodyShape::sphere;
    /// A sphere's radius in x; a box's half extents; a capsule's radius in x and the height of its
    /// cylinder, along Y, in y.
    glm::vec3 size{0};
    /// In model space, at rest.
    glm::vec3 position{0};
    glm::quat rotation = no_rotation;
    float mass = 1;
    float linear_damping = 0;
    float angular_damping = 0;
    float restitution = 0;
    float friction = 0.5F;
    /// From 0 to 15.
    std::uint8_t group = 0;
    /// One bit for each group.
    std::uint16_t collides_with = 0xFFFF;
};

enum class ConstraintKind : std::uint8_t { spring, six_axis, point, cone, slider, hinge };

/// A joint between two rigid bodies. Limits and springs are along and about the axes of its frame.
///
/// Angles are B's as seen from A, as `Rz·Ry·Rx`, and an axis whose min is above its max is free.
/// The limits say all, except that a cone twists about X by `turn_max.x` and swings by the other
/// two.
struct Constraint {
    std::string name;
    ConstraintKind kind = ConstraintKind::spring;
    std::uint32_t body_a = 0;
    std::uint32_t body_b = 0;
    /// In model space, at rest.
    glm::vec3 position{0};
    glm::quat rotation = no_rotation;
    glm::vec3 move_min{0};
    glm::vec3 move_max{0};
    glm::vec3 turn_min{0};
    glm::vec3 turn_max{0};
    glm::vec3 move_stiffness{0};
    glm::vec3 turn_stiffness{0};
};

} // namespace cubist
