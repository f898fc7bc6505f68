#pragma once

#include "cubist/base/affine.hpp"

#include <limits>

namespace cubist {

/// An axis-aligned box. It starts empty.
struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] glm::vec3 center() const { return (min + max) * 0.5F; }
    [[nodiscard]] glm::vec3 size() const { return max - min; }

    void include(glm::vec3 point) { include(Bounds{point, point}); }
    void include(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    /// The smallest box around this one once it has been moved.
    [[nodiscard]] Bounds transformed(const Affine& transform) const {
        if (empty()) {
            return {};
        }
        const glm::vec4 half(size() * 0.5F, 0);
        const glm::vec3 reach(glm::dot(glm::abs(transform.rows[0]), half),
                              glm::dot(glm::abs(transform.rows[1]), half),
                              glm::dot(glm::abs(transform.rows[2]), half));
        const glm::vec3 middle = transform.point(center());
        return {middle - reach, middle + reach};
    }
};

} // namespace cubist
