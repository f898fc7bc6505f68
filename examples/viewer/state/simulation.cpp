#include "state/simulation.hpp"

namespace viewer {

void Simulation::attach(cubist::Scene& scene, bool is_on) {
    if (!is_on) {
        release();
    }
    is_on_ = is_on;
    scene.set_stage(is_on ? world_ : nullptr);
}

bool Simulation::is_awake() const { return is_on_ && (is_holding() || world_->counts().awake > 0); }

bool Simulation::grab(const cubist::Ray& ray) {
    const std::optional<cubist::physics::Grab> held = is_on_ ? world_->grab(ray) : std::nullopt;
    held_at_ = held ? std::optional(held->distance) : std::nullopt;
    return is_holding();
}

void Simulation::drag(const cubist::Ray& ray) {
    if (held_at_) {
        world_->drag_to(ray.origin + glm::dvec3(ray.direction) * *held_at_);
    }
}

void Simulation::release() {
    held_at_.reset();
    world_->release();
}

void Simulation::set_ground(double height) {
    cubist::physics::Settings settings = world_->settings();
    settings.ground = height;
    world_->set_settings(settings);
}

void Simulation::set_wind(float speed) {
    cubist::physics::Settings settings = world_->settings();
    settings.wind = {speed, 0, 0};
    world_->set_settings(settings);
}

} // namespace viewer
