#pragma once

#include "cubist/base/transform.hpp"

namespace cubist {

/// A world matrix whose position is a double. Unlike a `Transform` it can hold a shear, so it is
/// what transforms multiply into.
struct Placement {
    glm::dvec3 position{0};
    glm::mat3 axes{1};

    [[nodiscard]] static Placement of(const Transform& transform) {
        return {transform.position, transform.matrix().linear()};
    }

    [[nodiscard]] glm::dvec3 point(glm::vec3 local) const {
        return position + glm::dvec3(axes * local);
    }

    [[nodiscard]] Placement operator*(const Affine& inner) const {
        return {point(inner.translation()), axes * inner.linear()};
    }

    /// The matrix as seen from `origin`. The subtraction is in double, so far places stay exact.
    [[nodiscard]] Affine relative_to(glm::dvec3 origin) const {
        return Affine::from(axes, glm::vec3(position - origin));
    }

    /// Without its shear.
    [[nodiscard]] Transform transform() const {
        const Affine matrix = relative_to(position);
        return {position, matrix.rotation(), matrix.scale()};
    }
};

} // namespace cubist
