#pragma once

#include "cubist/model/skeleton.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace cubist {

/// Adds a share of another bone's movement away from rest.
struct Append {
    BoneIndex source = 0;
    float ratio = 1;
    bool rotation = false;
    bool translation = false;
    /// Takes the source's movement in model space instead of in its parent's frame.
    bool in_model_space = false;
};

/// Euler angles in radians.
struct AngleLimits {
    glm::vec3 min{0};
    glm::vec3 max{0};
};

struct IkLink {
    BoneIndex bone = 0;
    std::optional<AngleLimits> limits;
};

enum class IkSolver : std::uint8_t {
    /// Cyclic coordinate descent, as in MikuMikuDance.
    ccd,
    /// Forward and backward reaching, as in Blockbench.
    fabrik
};

/// Turns the links until the effector reaches the step's bone.
struct IkChain {
    IkSolver solver = IkSolver::ccd;
    BoneIndex effector = 0;
    /// From the effector towards the root, without the effector.
    std::vector<IkLink> links;
    std::uint32_t iterations = 20;
    /// The most that a link turns in one iteration, in radians.
    float max_step = glm::pi<float>();
    /// The effector keeps the model-space rotation that it had before.
    bool keeps_effector_rotation = false;
    /// Whether it runs when no `ik_switch` track says otherwise.
    bool enabled = true;
};

/// What happens at one bone once clips have posed it: the append, then the IK.
struct RigStep {
    BoneIndex bone = 0;
    std::optional<Append> append;
    std::optional<IkChain> ik;
    bool after_physics = false;
};

} // namespace cubist
