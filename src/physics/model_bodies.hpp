#pragma once

#include "physics/assembly.hpp"

#include <optional>
#include <vector>

namespace cubist::physics {

/// One instance's copy of the rigid bodies and joints that its model brings: hair and cloth.
class ModelBodies {
public:
    /// The model must have a body.
    ModelBodies(const Model& model, float scale, std::vector<Diagnostic>& problems);

    /// Whether it was built for about that scale.
    [[nodiscard]] bool fits(float scale) const { return std::abs(scale / scale_ - 1) < 0.02F; }
    [[nodiscard]] Assembly& assembly() { return assembly_; }

    void simulate(const Frame& frame, const Subject& subject);

    /// Moves the bones that bodies drive, and those below them.
    void pose(const Subject& subject);

    void outline(std::vector<Line>& lines) const;

private:
    /// What ties a body to its bone.
    struct Tie {
        BoneIndex bone = no_bone;
        BodyMode mode = BodyMode::follows_bone;
        /// The body in its bone's frame, and the reverse, in model units.
        Affine on_bone;
        Affine bone_on_body;
        /// The nearest body that follows a bone, through joints. Without one, the instance.
        std::optional<std::size_t> anchor;
        /// Where the animation had it in the last frame, and has it in this one.
        Rigid animated_before;
        Rigid animated;
        /// In the anchor's frame, after the last step but one and after the last.
        Rigid earlier;
        Rigid latest;
        Rigid shown;
    };

    struct ImpulseMorph {
        std::size_t morph = 0;
        float weight = 0;
    };

    void find_anchors(const Model& model);
    [[nodiscard]] static Rigid animated_pose(const Tie& tie, const Subject& subject);
    [[nodiscard]] Rigid anchor_pose(const Tie& tie) const;
    [[nodiscard]] bool follow_animation(const Frame& frame, const Subject& subject);
    void restart(const Subject& subject);
    void carry_to(float share, const Rigid& instance);
    void relax(const Environment& environment);
    void apply_impulses(const Subject& subject);
    void step(const Frame& frame, float share, const Rigid& instance);
    void note_poses();
    [[nodiscard]] bool has_strays(const Subject& subject) const;

    Assembly assembly_{1e-3F};
    std::vector<Tie> ties_;
    std::vector<ImpulseMorph> impulse_morphs_;
    /// For each bone, the tie of the body that drives it.
    std::vector<const Tie*> drivers_;
    /// The bones that are driven or lie below one that is, in order.
    std::vector<BoneIndex> moved_bones_;
    /// Room for each moved bone's matrix in its parent's frame.
    std::vector<Affine> locals_;
    float scale_;
    /// Where the instance was in the last frame, and at the last step.
    std::optional<Rigid> instance_before_;
    Rigid instance_;
};

} // namespace cubist::physics
