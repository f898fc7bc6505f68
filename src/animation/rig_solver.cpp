#include "animation/rig_solver.hpp"

#include "animation/ik_chain.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

namespace cubist {
namespace {

/// Matrix updates in one solve, at worst.
constexpr double rig_work_budget = 4e6;

/// Puts off updating matrices until a step reads them, and then updates only those that changed.
class StaleMatrices {
public:
    StaleMatrices(const Skeleton& skeleton, const RigPose& pose)
        : skeleton_(skeleton), pose_(pose) {}

    void mark(BoneIndex bone) {
        stale_[bone] = true;
        first_ = std::min<std::size_t>(first_, bone);
    }

    /// Updates the bones up to `last`. Later ones that this makes stale stay marked.
    void update_through(std::size_t last) {
        const std::size_t count = skeleton_.bones.size();
        if (first_ > last) {
            return;
        }
        for (std::size_t bone = first_; bone < count; ++bone) {
            const BoneIndex parent = skeleton_.bones[bone].parent;
            if (stale_[bone] || stale_[parent]) {
                stale_[bone] = true;
                if (bone <= last) {
                    update_matrix(skeleton_, pose_, static_cast<BoneIndex>(bone));
                }
            }
        }
        for (; first_ <= last; ++first_) {
            stale_[first_] = false;
        }
    }

private:
    const Skeleton& skeleton_;
    const RigPose& pose_;
    /// The bit of `no_bone` is never set.
    std::bitset<no_bone + 1> stale_;
    std::size_t first_ = no_bone;
};

/// A share of a rotation, along the shorter arc. The ratio may be negative or more than 1.
glm::quat share_of(glm::quat rotation, float ratio) {
    if (ratio == 1) {
        return rotation;
    }
    const glm::quat shorter = rotation.w < 0 ? -rotation : rotation;
    const glm::vec3 axis(shorter.x, shorter.y, shorter.z);
    const float sine = glm::length(axis);
    return sine < 1e-9F ? no_rotation
                        : glm::angleAxis(2 * std::atan2(sine, shorter.w) * ratio, axis / sine);
}

/// How far a bone is from rest.
struct BoneMovement {
    glm::vec3 offset;
    glm::quat turn;
};

BoneMovement movement_between(const BonePose& rest, const BonePose& posed) {
    const bool same_angles = rest.angles == posed.angles;
    return {posed.position - rest.position,
            same_angles ? glm::conjugate(rest.orientation) * posed.orientation
                        : glm::conjugate(rest.rotation()) * posed.rotation()};
}

BoneMovement movement_between(const Affine& rest, const Affine& posed) {
    return {posed.translation() - rest.translation(),
            posed.rotation() * glm::conjugate(rest.rotation())};
}

/// Returns whether the bone moved.
bool apply_append(const Append& append, const BoneMovement& source, BonePose& bone) {
    const bool turns = append.rotation && source.turn != no_rotation;
    const bool moves = append.translation && source.offset != glm::vec3(0);
    if (turns) {
        bone.orientation = glm::normalize(bone.orientation * share_of(source.turn, append.ratio));
    }
    if (moves) {
        bone.position += append.ratio * source.offset;
    }
    return turns || moves;
}

std::vector<BoneIndex> path_to_effector(const Skeleton& skeleton, const IkChain& chain) {
    BoneIndex top = chain.effector;
    for (const IkLink& link : chain.links) {
        top = std::min(top, link.bone);
    }
    std::vector<BoneIndex> path;
    for (BoneIndex bone = chain.effector; bone != no_bone && bone >= top;
         bone = skeleton.bones[bone].parent) {
        path.push_back(bone);
    }
    std::ranges::reverse(path);
    return path;
}

void solve_chain(const IkProblem& problem, StaleMatrices& stale) {
    const IkChain& chain = problem.chain;
    const Affine& effector = problem.pose.matrices[chain.effector];
    const Affine effector_before = effector;
    if (chain.solver == IkSolver::fabrik) {
        solve_fabrik(problem);
    } else if (problem.is_at_goal(effector.translation())) {
        return;
    } else {
        solve_ccd(problem);
    }
    for (const IkLink& link : chain.links) {
        stale.mark(link.bone);
    }
    if (chain.keeps_effector_rotation) {
        problem.pose.bones[chain.effector].orientation *=
            glm::conjugate(effector.rotation()) * effector_before.rotation();
        stale.mark(chain.effector);
    }
}

} // namespace

RigSolver::RigSolver(const Model& model) : model_(&model) {
    const auto bones = static_cast<double>(model.skeleton.bones.size());
    double work = 0;
    for (std::size_t index = 0; index < model.rig.size() && work < rig_work_budget; ++index) {
        const RigStep& rig_step = model.rig[index];
        Step step{index, {}};
        if (rig_step.append && rig_step.append->in_model_space) {
            work += bones;
            if (rest_matrices_.empty()) {
                rest_matrices_ = model.skeleton.rest_palette();
            }
        }
        if (const auto& chain = rig_step.ik) {
            step.path = path_to_effector(model.skeleton, *chain);
            const auto links = static_cast<double>(chain->links.size());
            work +=
                bones + (chain->iterations + 1.0) * links * static_cast<double>(step.path.size());
        }
        if (work < rig_work_budget) {
            steps_.push_back(std::move(step));
        }
    }
}

void RigSolver::solve(RigPhase phase, const RigPose& pose) const {
    if (steps_.empty()) {
        return;
    }
    const Skeleton& skeleton = model_->skeleton;
    StaleMatrices stale(skeleton, pose);
    for (const auto& [index, path] : steps_) {
        const RigStep& step = model_->rig[index];
        if (step.after_physics != (phase == RigPhase::after_physics)) {
            continue;
        }
        if (const auto& append = step.append) {
            const BoneIndex source = append->source;
            if (append->in_model_space) {
                stale.update_through(source);
            }
            const BoneMovement movement =
                append->in_model_space
                    ? movement_between(rest_matrices_[source], pose.matrices[source])
                    : movement_between(skeleton.bones[source].rest, pose.bones[source]);
            if (apply_append(*append, movement, pose.bones[step.bone])) {
                stale.mark(step.bone);
            }
        }
        if (step.ik && pose.ik_switches[index] >= 0.5F) {
            stale.update_through(std::max(step.bone, step.ik->effector));
            const glm::vec3 goal = pose.matrices[step.bone].translation();
            solve_chain({skeleton, pose, *step.ik, path, goal}, stale);
        }
    }
    stale.update_through(skeleton.bones.size() - 1);
}

} // namespace cubist
