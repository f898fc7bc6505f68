#pragma once

#include "cubist/physics/world.hpp"

#include <memory>
#include <optional>

namespace viewer {

/// Physics that can be switched off, and the body that the pointer holds.
class Simulation {
public:
    [[nodiscard]] cubist::physics::World& world() const { return *world_; }

    /// Call it before the scene advances.
    void attach(cubist::Scene& scene, bool is_on);

    [[nodiscard]] bool is_on() const { return is_on_; }
    [[nodiscard]] bool is_holding() const { return held_at_.has_value(); }
    [[nodiscard]] bool is_awake() const;

    /// False if no body is on the ray.
    bool grab(const cubist::Ray& ray);
    /// The body stays as far from the camera as it was.
    void drag(const cubist::Ray& ray);
    void release();

    void set_ground(double height);
    /// In metres a second, from the west.
    void set_wind(float speed);

private:
    std::shared_ptr<cubist::physics::World> world_ = std::make_shared<cubist::physics::World>();
    bool is_on_ = false;
    std::optional<double> held_at_;
};

} // namespace viewer
