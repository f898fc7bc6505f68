#pragma once

#include "cubist/model/model.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace cubist {

enum class RigPhase : std::uint8_t { before_physics, after_physics };

/// One instance's bones. `matrices` are the model-space form of `bones`, before and after a solve.
struct RigPose {
    std::span<BonePose> bones;
    std::span<Affine> matrices;
    /// One for each of the model's rig steps: its IK runs where this is at least 0.5.
    std::span<const float> ik_switches;
};

/// Runs a model's append bones and IK chains. The model must outlive it.
///
/// A solve does a bounded amount of work, hundreds of times what a character needs. Steps past
/// that bound are left out.
class RigSolver {
public:
    explicit RigSolver(const Model& model);

    /// Never allocates. Threads may share a solver.
    void solve(RigPhase phase, const RigPose& pose) const;

private:
    struct Step {
        /// A place in `Model::rig`.
        std::size_t index = 0;
        /// From the IK chain's topmost link down to its effector.
        std::vector<BoneIndex> path;
    };

    const Model* model_;
    std::vector<Step> steps_;
    /// Only if an append needs them.
    std::vector<Affine> rest_matrices_;
};

} // namespace cubist
