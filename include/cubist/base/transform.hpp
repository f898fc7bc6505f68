#pragma once

#include "cubist/base/affine.hpp"

namespace cubist {

/// A place in the world: right-handed, Y up, one unit a block.
struct Transform {
    glm::dvec3 position{0};
    glm::quat rotation = no_rotation;
    glm::vec3 scale{1};

    /// The matrix as seen from `origin`. The subtraction is in double, so far places stay exact.
    [[nodiscard]] Affine relative_to(glm::dvec3 origin) const {
        return Affine::compose(glm::vec3(position - origin), rotation, scale);
    }
};

} // namespace cubist
