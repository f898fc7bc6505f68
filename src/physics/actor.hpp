#pragma once

#include "cubist/scene/pose_stage.hpp"
#include "physics/model_bodies.hpp"
#include "physics/ragdoll.hpp"
#include "physics/swinging_chain.hpp"

#include <array>
#include <memory>
#include <vector>

namespace cubist::physics {

/// All the physics of one instance. In a frame the ragdoll comes first, then the chains, and last
/// the model's own bodies, so that hair hangs from whatever the others did.
class Actor {
public:
    Actor(Instance instance, ModelPtr model) : instance_(instance), model_(std::move(model)) {}

    [[nodiscard]] Instance instance() const { return instance_; }
    [[nodiscard]] bool has_additions() const { return ragdoll_ || !chains_.empty(); }
    [[nodiscard]] RagdollState* ragdoll() const { return ragdoll_.get(); }
    [[nodiscard]] std::span<const SwingingChain> chains() const { return chains_; }

    /// The ragdoll's and the model's. Either may be null.
    [[nodiscard]] std::array<Assembly*, 2> assemblies() const;

    /// These two fail, and change nothing, if the model lacks the bones.
    void add_chain(const Chain& chain);
    void add_ragdoll(const Ragdoll& ragdoll);
    void remove_chains();

    /// It waits for the bodies that it is meant for. Fails if there will be none.
    void push(glm::vec3 impulse, glm::dvec3 point);

    /// Follows a reload, and makes or frees bodies. One thread at a time.
    void prepare(const StagePose& pose, const Settings& settings,
                 std::vector<Diagnostic>& problems);

    /// Call it after the ragdolls' islands have stepped. Actors may run in parallel.
    void advance(const Frame& frame, const StagePose& pose);

    void outline(std::vector<Line>& lines) const;

private:
    struct Push {
        glm::vec3 impulse;
        glm::dvec3 point;
    };

    void take_up(const ModelPtr& model, std::vector<Diagnostic>& problems);
    void deliver_pushes();

    Instance instance_;
    ModelPtr model_;
    /// By their root bones, so that a chain can hang from another.
    std::vector<SwingingChain> chains_;
    std::unique_ptr<RagdollState> ragdoll_;
    std::unique_ptr<ModelBodies> bodies_;
    /// Whether this frame's pose is one that Bullet can be given.
    bool is_sound_ = false;
    std::vector<Chain> chain_definitions_;
    std::vector<Push> pushes_;
};

} // namespace cubist::physics
