#pragma once

#include "animation/rig_solver.hpp"

#include <span>

namespace cubist {

/// Recomputes one bone's matrix from its parent's.
inline void update_matrix(const Skeleton& skeleton, const RigPose& pose, BoneIndex bone) {
    const BonePose& local = pose.bones[bone];
    const glm::quat rotation = local.angles == glm::vec3(0) ? local.orientation : local.rotation();
    const Affine matrix = Affine::compose(local.position, rotation, local.scale);
    const BoneIndex parent = skeleton.bones[bone].parent;
    pose.matrices[bone] = parent == no_bone ? matrix : pose.matrices[parent] * matrix;
}

/// One chain on one pose. A solver turns links and keeps the matrices of `path` up to date.
struct IkProblem {
    const Skeleton& skeleton;
    const RigPose& pose;
    const IkChain& chain;
    /// From the topmost link down to the effector.
    std::span<const BoneIndex> path;
    /// In model space.
    glm::vec3 goal;

    [[nodiscard]] glm::vec3 position(BoneIndex bone) const {
        return pose.matrices[bone].translation();
    }

    /// Whether a point is within a hundredth of a millimetre of the goal.
    [[nodiscard]] bool is_at_goal(glm::vec3 point) const {
        return glm::dot(point - goal, point - goal) < 1e-10F;
    }

    /// Carries model-space points into the frame that a bone's `orientation` turns.
    [[nodiscard]] Affine to_turning_frame(BoneIndex bone) const {
        Affine inverse = pose.matrices[bone].inverse();
        for (int row = 0; row < 3; ++row) {
            inverse.rows[row] *= pose.bones[bone].scale[row];
        }
        return inverse;
    }

    /// Call it once `bone` has turned.
    void update_from(BoneIndex bone) const {
        update_matrix(skeleton, pose, bone);
        for (const BoneIndex below : path) {
            if (below > bone) {
                update_matrix(skeleton, pose, below);
            }
        }
    }
};

/// The shortest turn from one direction towards another, of at most `max_angle` radians. None if
/// either vector is zero or not finite.
[[nodiscard]] glm::quat turn_towards(glm::vec3 from, glm::vec3 to, float max_angle);

/// A link's limits bound its `orientation`.
void solve_ccd(const IkProblem& problem);

/// Links start from their rest rotation, as in Blockbench, and have no limits.
void solve_fabrik(const IkProblem& problem);

} // namespace cubist
