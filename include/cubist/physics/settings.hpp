#pragma once

#include "cubist/base/math.hpp"

#include <optional>
#include <string>
#include <vector>

// Lengths are metres (blocks), times seconds, masses kilograms and angles radians.
namespace cubist::physics {

struct Settings {
    glm::vec3 gravity{0, -9.81F, 0};
    /// The air's velocity. Bodies and chains feel it as much as they are damped.
    glm::vec3 wind{0};
    /// The height of an endless floor.
    std::optional<double> ground;
    /// The fixed step. A shorter one keeps skirts out of legs in a fast dance.
    double step = 1.0 / 120;
    /// The most steps in one frame. The rest of a longer frame is skipped.
    int max_steps = 10;
    /// Whatever moves faster than this has been teleported, and takes its hair along unmoved.
    float teleport_speed = 30;
    /// Whether the rigid bodies that a model brings with it are simulated.
    bool model_bodies = true;

    bool operator==(const Settings&) const = default;
};

/// A solid part of the host's world.
struct Box {
    glm::dvec3 center{0};
    glm::vec3 size{1};
    glm::quat rotation = no_rotation;

    bool operator==(const Box&) const = default;
};

/// A capsule that a chain stays out of, in a bone's frame. Equal ends make a sphere.
struct Collider {
    std::string bone;
    float radius = 0.1F;
    glm::vec3 start{0};
    glm::vec3 end{0};
};

/// Bones that swing: a tail, an ear, a cape.
struct Chain {
    /// From the root to the tip. Each lies below the one before it.
    std::vector<std::string> bones;
    /// The pull towards the animated pose, in 1/s². At 0 the chain hangs like a rope.
    float stiffness = 200;
    /// How fast a swing dies down, in 1/s.
    float damping = 8;
    /// The share of gravity that it feels.
    float weight = 1;
    /// How far it keeps from colliders, boxes and the ground.
    float radius = 0.03F;
    std::vector<Collider> colliders;
    /// Where the last bone ends, in its own frame. By default, the far side of its geometry.
    std::optional<glm::vec3> tip;
};

/// How a model becomes a ragdoll: one box for each large bone, around the geometry that it moves.
struct Ragdoll {
    /// The bones that get a body. By default, the largest. The others stay as they were posed.
    std::vector<std::string> bones;
    /// Of all the bodies together.
    float mass = 60;
    /// How far a joint bends from rest, and how far it turns about its limb.
    float swing = glm::radians(60.0F);
    float twist = glm::radians(25.0F);
    float friction = 0.8F;
};

} // namespace cubist::physics
