#pragma once

#include "cubist/base/affine.hpp"

namespace cubist {

/// A place in the world: right-handed, Y up, one unit a block.
struct Transform {
    glm::dvec3 position{0};
    /// Its length does not matter.
    glm::quat rotation = no_rotation;
    glm::vec3 scale{1};

    /// In floats. Far from the origin, use `Placement::relative_to`.
    [[nodiscard]] Affine matrix() const {
        return Affine::compose(position, glm::normalize(rotation), scale);
    }
};

} // namespace cubist
