#pragma once

#include "cubist/base/placement.hpp"

namespace cubist::physics {

/// A place and a rotation, exact however far from the world's origin.
struct Rigid {
    glm::dvec3 position{0};
    glm::quat rotation = no_rotation;

    [[nodiscard]] glm::dvec3 point(glm::vec3 local) const {
        return position + glm::dvec3(rotation * local);
    }

    [[nodiscard]] glm::vec3 local_point(glm::dvec3 point) const {
        return glm::conjugate(rotation) * glm::vec3(point - position);
    }

    /// `other` in this frame.
    [[nodiscard]] Rigid local(const Rigid& other) const {
        return {local_point(other.position), glm::conjugate(rotation) * other.rotation};
    }

    [[nodiscard]] Rigid operator*(const Rigid& inner) const {
        return {point(inner.position), rotation * inner.rotation};
    }

    [[nodiscard]] bool is_near(const Rigid& other, double distance, float angle) const {
        const glm::dvec3 offset = position - other.position;
        const glm::quat turn = glm::conjugate(rotation) * other.rotation;
        const float sine_squared = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z;
        // sin(x) is at most x, so this errs towards "near" only for wide angles.
        return glm::dot(offset, offset) <= distance * distance && sine_squared <= angle * angle / 4;
    }
};

/// For poses that are a step or a frame apart.
[[nodiscard]] inline Rigid mix(const Rigid& from, const Rigid& to, float share) {
    const glm::quat nearer = glm::dot(from.rotation, to.rotation) < 0 ? -to.rotation : to.rotation;
    return {from.position + (to.position - from.position) * static_cast<double>(share),
            glm::normalize(from.rotation * (1 - share) + nearer * share)};
}

struct Velocity {
    glm::vec3 linear{0};
    glm::vec3 angular{0};
};

/// What carries one pose to another in that time.
[[nodiscard]] inline Velocity velocity_between(const Rigid& from, const Rigid& to, float seconds) {
    const glm::quat turn = to.rotation * glm::conjugate(from.rotation);
    const glm::vec3 axis = glm::vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0F : 1.0F);
    const float sine = glm::length(axis);
    const float angle_over_sine = sine < 0.05F ? 2 : 2 * std::atan2(sine, std::abs(turn.w)) / sine;
    return {glm::vec3(to.position - from.position) / seconds, axis * (angle_over_sine / seconds)};
}

/// The inverse, or no change for a matrix that has none.
[[nodiscard]] inline Affine undo(const Affine& matrix) {
    return std::abs(glm::determinant(matrix.linear())) > 1e-18F ? matrix.inverse() : Affine();
}

/// Where an instance stands. Physics sees one scale for all three axes.
struct Stance {
    Rigid frame;
    float scale = 1;

    Stance() = default;
    explicit Stance(const Placement& placement) {
        const Transform transform = placement.transform();
        frame = {transform.position, transform.rotation};
        scale = glm::clamp(glm::dot(glm::abs(transform.scale), glm::vec3(1)) / 3, 0.01F, 100.0F);
    }

    [[nodiscard]] Rigid to_world(const Affine& matrix) const {
        return frame * Rigid{matrix.translation() * scale, matrix.rotation()};
    }

    [[nodiscard]] Affine to_model(const Rigid& world) const {
        const Rigid local = frame.local(world);
        return Affine::compose(glm::vec3(local.position) / scale, local.rotation);
    }
};

} // namespace cubist::physics
