#pragma once

#include "physics/assembly.hpp"

#include <memory>
#include <vector>

namespace cubist::physics {

/// Whether gravity, wind and dragging act in a step.
enum class Forces : std::uint8_t { none, all };

/// One of Bullet's worlds, around assemblies that may touch. Islands step in parallel.
///
/// Its origin follows its bodies, so floats stay exact anywhere in the world.
class Island {
public:
    /// It sets aside room for about that many bodies.
    explicit Island(std::size_t bodies);
    ~Island();

    /// For `Assembly::join`.
    void add(Assembly& assembly);
    void remove(Assembly& assembly);

    [[nodiscard]] std::span<Assembly* const> members() const { return members_; }

    /// Puts a body somewhere nearby.
    void move(Body& body, const Rigid& pose) const;

    /// Call it after changing a `Body::pose` from outside.
    void take_up_poses();

    /// It falls asleep when no body has moved for a while.
    [[nodiscard]] bool is_asleep() const { return calm_seconds_ > 0.5; }
    void wake() { calm_seconds_ = undisturbed_seconds_ = 0; }

    /// Wakes it if the environment has changed nearby, or a body is being dragged.
    void look_around(const Environment& environment);

    /// Bodies that follow bones push with the velocity that they were given, but stay in place.
    void step(const Environment& environment, Forces forces);

private:
    struct Simulation;

    template <class Visit>
    void each_body(Visit visit);
    void rebuild_scenery();
    void apply_forces(const Settings& settings);
    void read_poses(double seconds);
    void undo_step();

    std::vector<Assembly*> members_;
    std::unique_ptr<Simulation> simulation_;
    Surroundings surroundings_;
    glm::dvec3 origin_{0};
    /// Since a body last moved, and since anything outside last acted on it.
    double calm_seconds_ = 0;
    double undisturbed_seconds_ = 0;
};

} // namespace cubist::physics
