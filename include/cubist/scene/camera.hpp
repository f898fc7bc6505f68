#pragma once

#include "cubist/base/bounds.hpp"

#include <array>
#include <span>

namespace cubist {

/// A half line in the world.
struct Ray {
    glm::dvec3 origin{0};
    glm::vec3 direction{0, 0, -1};
};

/// Of a box that is not empty.
[[nodiscard]] std::array<glm::vec3, 8> corners_of(const Bounds& box);

/// One view of a scene. It looks along its own -Z, with Y up.
struct Camera {
    glm::dvec3 position{0};
    glm::quat rotation = no_rotation;
    /// To OpenGL's clip space.
    glm::mat4 projection{1};
    /// The projection gives the nearest things the greatest depth.
    bool reversed_z = false;

    /// A perspective view. `aspect` is width over height, and the vertical field is in radians.
    [[nodiscard]] static Camera looking_at(glm::dvec3 eye, glm::dvec3 target, float aspect,
                                           float field_of_view = 0.8F, float nearest = 0.05F,
                                           float farthest = 2000);

    /// A view, from that direction, that a box just fits into. A field of 0 makes it orthographic.
    [[nodiscard]] static Camera framing(const Bounds& bounds, glm::vec3 from, float aspect,
                                        float field_of_view = 0.5F);

    /// The same for points, such as a posed mesh's, which it centres in the picture.
    [[nodiscard]] static Camera framing(std::span<const glm::vec3> points, glm::vec3 from,
                                        float aspect, float field_of_view = 0.5F);

    [[nodiscard]] bool is_orthographic() const { return projection[2].w == 0; }

    /// From world axes, with the camera's position as their origin, to clip space.
    [[nodiscard]] glm::mat4 view_projection() const {
        return projection * glm::mat4_cast(glm::conjugate(rotation));
    }

    /// The ray through a point of the picture, from (-1, -1) at the bottom left to (1, 1).
    [[nodiscard]] Ray ray_through(glm::vec2 point) const;
};

/// What a camera can see, with its position as the origin.
class Frustum {
public:
    explicit Frustum(const Camera& camera);

    /// True for every box that is in view, and for a few that lie just past a corner.
    [[nodiscard]] bool touches(const Bounds& box) const;

private:
    /// The planes' x, y, z and w, for the four sides and then for near and far.
    std::array<glm::mat4, 2> planes_{};
};

} // namespace cubist
