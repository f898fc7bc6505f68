#include "state/orbit.hpp"

#include <algorithm>
#include <cmath>

namespace viewer {
namespace {

constexpr float field_of_view = 0.5F;
constexpr float steepest_pitch = 1.56F;

} // namespace

void Orbit::frame(const cubist::Bounds& bounds, float aspect) {
    const bool has_size = !bounds.empty() && bounds.size() != glm::vec3(0);
    const cubist::Bounds box = has_size ? bounds : cubist::Bounds{{-1, 0, -1}, {1, 1, 1}};
    const cubist::Camera fitted =
        cubist::Camera::framing(box, rotation() * glm::vec3(0, 0, 1), aspect, field_of_view);
    radius_ = std::max(glm::length(box.size()) / 2, 1e-4F);
    target_ = box.center();
    distance_ = std::max(static_cast<float>(glm::distance(fitted.position, target_)), radius_);
}

void Orbit::look_from(glm::vec3 direction) {
    yaw_ = std::atan2(direction.x, direction.z);
    pitch_ = std::clamp(std::atan2(direction.y, std::hypot(direction.x, direction.z)),
                        -steepest_pitch, steepest_pitch);
}

void Orbit::turn(glm::vec2 drag) {
    constexpr float radians_per_height = 4;
    yaw_ -= drag.x * radians_per_height;
    pitch_ = std::clamp(pitch_ + drag.y * radians_per_height, -steepest_pitch, steepest_pitch);
}

void Orbit::pan(glm::vec2 drag) {
    const float height = 2 * distance_ * std::tan(field_of_view / 2);
    target_ += rotation() * glm::vec3(-drag.x, drag.y, 0) * height;
}

void Orbit::zoom(float steps) {
    distance_ = std::clamp(distance_ * std::pow(0.88F, steps), radius_ / 200, radius_ * 200);
}

cubist::Camera Orbit::camera(float aspect) const {
    const glm::dvec3 eye = target_ + glm::dvec3(rotation() * glm::vec3(0, 0, distance_));
    return cubist::Camera::looking_at(eye, target_, aspect, field_of_view, distance_ / 30,
                                      10 * (distance_ + radius_));
}

glm::quat Orbit::rotation() const { return cubist::rotation_zyx({-pitch_, yaw_, 0}); }

} // namespace viewer
