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

std::array<glm::vec3, 8> corners_of(const Bounds& box) {
    std::array<glm::vec3, 8> corners{};
    for (unsigned corner = 0; corner < corners.size(); ++corner) {
        corners[corner] =
            glm::mix(box.min, box.max, glm::bvec3(corner & 1U, corner & 2U, corner & 4U));
    }
    return corners;
}

Camera Camera::looking_at(glm::dvec3 eye, glm::dvec3 target, float aspect, float field_of_view,
                          float nearest, float farthest) {
    return {eye, facing(target - eye),
            glm::perspectiveRH_NO(field_of_view, aspect, nearest, farthest)};
}

Camera Camera::framing(const Bounds& bounds, glm::vec3 from, float aspect, float field_of_view) {
    const auto corners =
        corners_of(bounds.empty() ? Bounds{glm::vec3(-0.5F), glm::vec3(0.5F)} : bounds);
    return framing(corners, from, aspect, field_of_view);
}

Camera Camera::framing(std::span<const glm::vec3> points, glm::vec3 from, float aspect,
                       float field_of_view) {
    if (points.empty()) {
        return framing(Bounds{}, from, aspect, field_of_view);
    }
    constexpr float margin = 1.06F;
    const glm::quat rotation = facing(-from);
    const glm::vec2 slope = std::tan(field_of_view / 2) * glm::vec2(aspect, 1) / margin;

    // `spread` holds where the view's four sides, pushed against the points, cross the plane z = 0.
    Bounds seen;
    Bounds spread;
    for (const glm::vec3& point : points) {
        const glm::vec3 local = glm::conjugate(rotation) * (point - points.front());
        const glm::vec3 widening(slope * local.z, 0);
        seen.include(local);
        spread.include({local - widening, local + widening});
    }
    const float radius = std::max(glm::length(seen.size()) / 2, 1e-6F);
    const glm::vec2 half = glm::vec2(spread.size()) / 2.0F;
    const auto from_depth = [&](float depth, const glm::mat4& to_clip) {
        const glm::vec3 eye(glm::vec2(spread.center()), depth);
        return Camera{glm::dvec3(points.front()) + glm::dvec3(rotation * eye), rotation, to_clip};
    };

    if (field_of_view <= 0) {
        const float top = margin * std::max({half.x / aspect, half.y, radius / 1000});
        return from_depth(seen.max.z + 3 * radius, glm::orthoRH_NO(-top * aspect, top * aspect,
                                                                   -top, top, radius, 8 * radius));
    }
    const float depth = std::max({half.x / slope.x, half.y / slope.y, seen.max.z + radius / 100});
    return from_depth(depth, glm::perspectiveRH_NO(field_of_view, aspect, (depth - seen.max.z) / 2,
                                                   depth - seen.min.z + 3 * radius));
}

Ray Camera::ray_through(glm::vec2 point) const {
    const glm::dmat4 from_clip = glm::inverse(glm::dmat4(view_projection()));
    const auto at_depth = [&](double depth) {
        const glm::dvec4 place = from_clip * glm::dvec4(point, depth, 1);
        return glm::dvec3(place) / place.w;
    };
    const glm::dvec3 nearest = at_depth(reversed_z ? 1 : -1);
    return {position + nearest, glm::normalize(at_depth(reversed_z ? 0.5 : 0) - nearest)};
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
    return !box.empty() && std::min(std::min(least.x, least.y), std::min(least.z, least.w)) >= 0;
}

} // namespace cubist
