#include "cubist/scene/camera.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace cubist {
namespace {

glm::quat facing(glm::vec3 direction) {
    const glm::vec3 forward = normalize_or(direction, {0, 0, -1});
    const bool is_vertical = std::abs(forward.y) > 0.99999F;
    return glm::quatLookAtRH(forward,
                             is_vertical ? glm::vec3(0, 0, forward.y) : glm::vec3(0, 1, 0));
}

} // namespace

Camera Camera::looking_at(glm::dvec3 eye, glm::dvec3 target, float aspect, float field_of_view,
                          float nearest, float farthest) {
    return {eye, facing(target - eye),
            glm::perspectiveRH_NO(field_of_view, aspect, nearest, farthest)};
}

Camera Camera::framing(const Bounds& bounds, glm::vec3 from, float aspect, float field_of_view) {
    constexpr float margin = 1.06F;
    const Bounds box = bounds.empty() ? Bounds{glm::vec3(-0.5F), glm::vec3(0.5F)} : bounds;
    const float radius = std::max(glm::length(box.size()) / 2, 1e-6F);
    const glm::quat rotation = facing(-from);
    const glm::vec2 slope = std::tan(field_of_view / 2) * glm::vec2(aspect, 1) / margin;

    float distance = radius * 1.1F;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const glm::bvec3 high(corner & 1U, corner & 2U, corner & 4U);
        const glm::vec3 seen =
            glm::conjugate(rotation) * (glm::mix(box.min, box.max, high) - box.center());
        const glm::vec2 needed = glm::abs(glm::vec2(seen)) / slope;
        distance = std::max(distance, seen.z + std::max(needed.x, needed.y));
    }
    return {glm::dvec3(box.center()) + glm::dvec3(rotation * glm::vec3(0, 0, distance)), rotation,
            glm::perspectiveRH_NO(field_of_view, aspect, (distance - radius) / 2,
                                  distance + 4 * radius)};
}

Ray Camera::ray_through(glm::vec2 point) const {
    const glm::dmat4 from_clip = glm::inverse(glm::dmat4(view_projection()));
    const auto at_depth = [&](double depth) {
        const glm::dvec4 place = from_clip * glm::dvec4(point, depth, 1);
        return glm::dvec3(place) / place.w;
    };
    return {position + at_depth(-1), glm::normalize(at_depth(0) - at_depth(-1))};
}

Frustum::Frustum(const Camera& camera) {
    const glm::mat4 rows = glm::transpose(camera.view_projection());
    planes_ = {glm::transpose(glm::mat4(rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                                        rows[3] - rows[1])),
               glm::transpose(glm::mat4(rows[3] + rows[2], rows[3] - rows[2], rows[3], rows[3]))};
}

bool Frustum::touches(const Bounds& box) const {
    // Each plane is tested against the corner that lies farthest inside it.
    const auto depths = [&box](const glm::mat4& planes) {
        return glm::max(planes[0] * box.min.x, planes[0] * box.max.x) +
               glm::max(planes[1] * box.min.y, planes[1] * box.max.y) +
               glm::max(planes[2] * box.min.z, planes[2] * box.max.z) + planes[3];
    };
    const glm::vec4 least = glm::min(depths(planes_[0]), depths(planes_[1]));
    return !box.empty() && std::min({least.x, least.y, least.z, least.w}) >= 0;
}

} // namespace cubist
