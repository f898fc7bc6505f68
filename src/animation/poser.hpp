#pragma once

#include "animation/animator.hpp"

#include <span>
#include <vector>

namespace cubist {

/// One instance to be posed, and where its pose goes.
struct PoseJob {
    Animator* animator = nullptr;
    molang::Host* host = nullptr;
    Affine* palette = nullptr;
    PoseExtent* extent = nullptr;
    /// Also gets each bone in its parent's frame, unless null.
    BonePose* bones = nullptr;
};

/// Poses up to `pose_lanes` instances of a model at once. It keeps only working memory, so each
/// thread needs one, and it stops allocating once it has met the largest model.
class Poser {
public:
    void reserve(const BoundModel& model);

    void pose(const BoundModel& model, std::span<const PoseJob> jobs);

    /// The same in two halves, between which a stage may change the bones' matrices.
    void pose_until_physics(const BoundModel& model, std::span<const PoseJob> jobs);
    void pose_after_physics(const BoundModel& model, std::span<const PoseJob> jobs);

private:
    Palettes prepare(const BoundModel& model, std::span<const PoseJob> jobs);
    void animate(const BoundModel& model, std::span<const PoseJob> jobs, Palettes palettes);
    void read_bones(const BoundModel& model, std::size_t lane);
    void solve_rig(const BoundModel& model, const PoseJob& job, RigPhase phase);
    void finish(const BoundModel& model, std::span<const PoseJob> jobs, Palettes palettes);

    std::vector<LaneChannel> channels_;
    std::vector<LaneChannel> mixing_room_;
    std::vector<LaneMatrix> matrices_;
    std::vector<BonePose> bones_;
    std::vector<glm::quat> rotations_;
    std::array<Affine*, pose_lanes> palettes_{};
};

} // namespace cubist
