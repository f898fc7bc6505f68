#pragma once

#include "cubist/physics/outline.hpp"
#include "cubist/physics/settings.hpp"
#include "cubist/scene/scene.hpp"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace cubist::physics {

/// Where a ray took hold of a body.
struct Grab {
    Instance instance;
    glm::dvec3 point{0};
    double distance = 0;
};

/// What was being simulated in the last advance.
struct Counts {
    std::size_t bodies = 0;
    std::size_t chains = 0;
    /// Groups of bodies that step apart from the rest.
    std::size_t islands = 0;
    /// The islands and chains that are not asleep.
    std::size_t awake = 0;
};

/// Hair and cloth, swinging chains and ragdolls for the instances of one scene:
///
///     auto physics = std::make_shared<cubist::physics::World>();
///     scene.set_stage(physics);
///
/// The bodies that a model brings are simulated from then on. An instance's state is freed in the
/// advance after its removal. Call it from the thread that advances the scene, and advance only
/// one scene with physics at a time: Bullet numbers its bodies through a global.
class World final : public PoseStage {
public:
    explicit World(const Settings& settings = {});
    ~World() override;

    [[nodiscard]] const Settings& settings() const;

    /// A value out of range is brought into it, and one that is not finite becomes its default.
    void set_settings(const Settings& settings);

    /// Replaces all boxes. Only what is near one that changed wakes up.
    void set_boxes(std::span<const Box> boxes);

    // Chains and ragdolls outlast a reload of the model, if it still has their bones.

    Result<void> add_chain(const Scene& scene, Instance instance, const Chain& chain);
    void remove_chains(Instance instance);

    /// From now on its motion is watched, so that it can go limp with the velocity it has.
    Result<void> add_ragdoll(const Scene& scene, Instance instance, const Ragdoll& ragdoll = {});

    /// It falls, and lies in the world wherever the instance is moved meanwhile. Without an earlier
    /// `add_ragdoll` it gets the default one, and is first watched for two advances.
    Result<void> go_limp(const Scene& scene, Instance instance);

    /// Blends from where it lies back to its animation.
    void recover(Instance instance, float seconds = 0.5F);
    [[nodiscard]] bool is_limp(Instance instance) const;

    /// Hits the body nearest `point`, with an impulse in kg·m/s: a limb if the instance is limp,
    /// and otherwise one of the model's own.
    Result<void> push(Instance instance, glm::vec3 impulse, glm::dvec3 point);

    /// Takes hold of the nearest simulated body on the ray, and lets go of any other.
    std::optional<Grab> grab(const Ray& ray);
    /// The point that is held is drawn towards this one until `release`.
    void drag_to(glm::dvec3 target);
    void release();

    /// The bodies, chains and colliders as of the last advance.
    [[nodiscard]] std::vector<Line> outlines() const;
    [[nodiscard]] Counts counts() const;

    /// Absurd values in models, and steps that went wrong: each once, since the world was made.
    [[nodiscard]] std::vector<Diagnostic> diagnostics() const;

    [[nodiscard]] bool wants(Instance instance, const Model& model) const override;
    void run(double seconds, std::span<const StagePose> poses, Executor& executor) override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cubist::physics
