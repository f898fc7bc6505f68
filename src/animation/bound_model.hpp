#pragma once

#include "animation/bound_controller.hpp"
#include "animation/mesh_reach.hpp"
#include "animation/rig_solver.hpp"

#include <memory>
#include <unordered_map>
#include <variant>
#include <vector>

namespace cubist {

/// What a layer can play. Nothing, to fade out.
using Playable =
    std::variant<std::monostate, std::shared_ptr<const Clip>, std::shared_ptr<const Controller>>;

/// What the instances of one model share while they are animated. Threads may pose with it at once,
/// but binding and new symbols need it to themselves.
class BoundModel {
public:
    /// Passing on the symbols of the model that this one replaces keeps its instances' variables.
    /// Throws a `Failure` for a null model, or one whose behaviour passes a limit.
    BoundModel(ModelPtr frozen, const Limits& allowed, molang::Symbols known = runtime_symbols());

    /// The model's clip or controller of that name.
    [[nodiscard]] Playable find(std::string_view name) const;

    /// Both throw a `Failure` for what does not pass the validator.
    [[nodiscard]] std::shared_ptr<const BoundClip> bind(const std::shared_ptr<const Clip>& clip);

    /// Cues that nest too deep, or are too many, are left out; so a controller may cue itself.
    [[nodiscard]] std::shared_ptr<const BoundController>
    bind(const std::shared_ptr<const Controller>& controller);

    [[nodiscard]] const ChannelLayout& layout() const { return targets.layout(); }

    ModelPtr model;
    Limits limits;
    molang::Symbols symbols;
    TargetIndex targets;
    std::vector<BoneIndex> parents;
    MeshReach reach;
    RigSolver rig;
    bool has_steps_after_physics = false;
    std::vector<std::uint32_t> morph_order;
    /// A pose is more than its palette, even if no host changes it.
    bool needs_appearance = false;

    /// The model's `Behavior`: its scripts and cues as a controller of one state, or null; and its
    /// other programs, in their order there.
    std::shared_ptr<const BoundController> behavior;
    std::vector<molang::Function> scale;
    std::vector<molang::Function> visibility;
    std::vector<molang::Function> texture_choices;

private:
    void bind_behavior();
    void bind_states(BoundController& bound, std::size_t cue);
    void forget_unused();

    std::unordered_map<const Clip*, std::shared_ptr<const BoundClip>> clips_;
    std::unordered_map<const Controller*, std::shared_ptr<const BoundController>> controllers_;
};

} // namespace cubist
