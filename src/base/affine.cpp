#include "cubist/base/affine.hpp"

namespace cubist {

glm::mat3 Affine::normal_matrix() const {
    const glm::mat3 axes = linear();
    const glm::mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                              glm::cross(axes[0], axes[1]));
    return glm::dot(axes[0], cofactors[0]) < 0 ? -cofactors : cofactors;
}

glm::quat Affine::rotation() const {
    const glm::mat3 axes = linear();
    const glm::vec3 x = normalize_or(mirrors() ? -axes[0] : axes[0],
                                     normalize_or(glm::cross(axes[1], axes[2]), {1, 0, 0}));
    const glm::vec3 across = std::abs(x.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1);
    const glm::vec3 z =
        normalize_or(glm::cross(x, axes[1]), normalize_or(axes[2] - x * glm::dot(x, axes[2]),
                                                          glm::normalize(glm::cross(x, across))));
    return glm::normalize(glm::quat_cast(glm::mat3(x, glm::cross(z, x), z)));
}

glm::vec3 Affine::scale() const {
    const glm::mat3 axes = linear();
    return {glm::length(axes[0]) * (mirrors() ? -1.0F : 1.0F), glm::length(axes[1]),
            glm::length(axes[2])};
}

Affine Affine::inverse() const {
    const glm::mat3 undone = glm::inverse(linear());
    return from(undone, -(undone * translation()));
}

} // namespace cubist
