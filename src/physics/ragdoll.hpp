#pragma once

#include "physics/assembly.hpp"
#include "physics/limbs.hpp"

#include <array>
#include <memory>

namespace cubist::physics {

/// One instance's ragdoll. While the instance is animated, it only watches how the bones move.
class RagdollState {
public:
    /// Fails if the model cannot be such a ragdoll.
    RagdollState(const Model& model, Ragdoll options);

    [[nodiscard]] const Ragdoll& options() const { return options_; }
    [[nodiscard]] bool is_limp() const { return wants_limp_; }

    /// Null unless its bodies exist.
    [[nodiscard]] Assembly* assembly() const { return assembly_.get(); }

    void go_limp() { wants_limp_ = true; }
    /// Goes on from where the ragdoll of an earlier version of the model is, bone by name.
    void succeed(const RagdollState& former, const Skeleton& from, const Skeleton& to);
    void recover(float seconds);

    /// Makes the bodies, once it is limp and has seen two frames. One thread at a time.
    void prepare(const Model& model);

    /// Call it after its island has stepped.
    void pose(const Frame& frame, const Subject& subject);

    void outline(std::vector<Line>& lines) const;

private:
    struct Snapshot {
        Stance stance;
        std::vector<Affine> matrices;
        double seconds_since_last = 0;
    };

    void remember(const Frame& frame, const Subject& subject);
    void add_bodies();
    void add_joints(const Model& model);
    void ignore_first_overlaps();
    void blend_back(const Subject& subject, float share);
    [[nodiscard]] Affine limp_matrix(const Stance& stance, std::size_t bone) const;

    Ragdoll options_;
    bool wants_limp_ = false;
    /// The latest first.
    std::array<Snapshot, 2> history_;
    int frames_seen_ = 0;

    Anatomy anatomy_;
    std::unique_ptr<Assembly> assembly_;
    /// Each limb's box in the world. They outlast the bodies, until it has recovered.
    std::vector<Rigid> shown_;
    /// Each bone in its carrier's box.
    std::vector<Affine> offsets_;
    /// Room for the animated pose while it recovers.
    std::vector<Affine> animated_;
    float recovery_seconds_ = 0;
    double recovered_seconds_ = 0;
};

} // namespace cubist::physics
