#pragma once

#include "cubist/scene/camera.hpp"

namespace viewer {

/// A camera that circles a point. Drags are in heights of the picture, with Y down.
class Orbit {
public:
    /// Keeps the direction, and moves so that the box just fits.
    void frame(const cubist::Bounds& bounds, float aspect);
    void look_from(glm::vec3 direction);

    void turn(glm::vec2 drag);
    /// What lies as far away as the target follows the drag exactly.
    void pan(glm::vec2 drag);
    /// Positive steps move closer.
    void zoom(float steps);

    [[nodiscard]] cubist::Camera camera(float aspect) const;
    [[nodiscard]] float distance() const { return distance_; }

private:
    [[nodiscard]] glm::quat rotation() const;

    glm::dvec3 target_{0};
    /// Radians from the south towards the east, and up from the horizon.
    float yaw_ = 0.5F;
    float pitch_ = 0.4F;
    float distance_ = 5;
    /// Of what was last framed. It bounds the zoom and the depth range.
    float radius_ = 1;
};

} // namespace viewer
