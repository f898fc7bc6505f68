#include "animation/ik_chain.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace cubist {
namespace {

/// Which part of the solve an iteration belongs to.
struct CcdPass {
    bool is_first = false;
    /// In the first half, an angle past its limit bounces back, so that no joint sticks there.
    bool bounces = false;
};

glm::quat about_axis(int axis, float angle) {
    glm::quat rotation(std::cos(angle / 2), 0, 0, 0);
    rotation[axis] = std::sin(angle / 2);
    return rotation;
}

float limited_angle(float angle, const AngleLimits& limits, int axis, CcdPass pass) {
    const float min = limits.min[axis];
    const float max = limits.max[axis];
    const float clamped = glm::clamp(angle, min, max);
    const float bounced = 2 * clamped - angle;
    return pass.bounces && bounced >= min && bounced <= max ? bounced : clamped;
}

/// The only axis that the limits leave free, as a knee's do.
std::optional<int> hinge_axis(const AngleLimits& limits) {
    const glm::vec3 reach = glm::abs(limits.min) + glm::abs(limits.max);
    for (int axis = 0; axis < 3; ++axis) {
        if (reach[(axis + 1) % 3] == 0 && reach[(axis + 2) % 3] == 0) {
            return axis;
        }
    }
    return std::nullopt;
}

/// A knee starts on the side to which it bends: a straight one could not tell which way to go.
float on_bending_side(float angle, float min, float max) {
    constexpr float least_bend = glm::radians(0.5F);
    const bool is_one_sided = std::abs(min + max) > 0.75F * (max - min);
    return is_one_sided ? std::copysign(std::max(std::abs(angle), least_bend), min + max) : angle;
}

/// `effector` and `goal` are in the frame that `orientation` turns.
glm::quat turned_hinge(glm::quat orientation, glm::vec3 effector, glm::vec3 goal, int axis,
                       const AngleLimits& limits, float max_step, CcdPass pass) {
    const glm::quat shorter = orientation.w < 0 ? -orientation : orientation;
    const float current = 2 * std::atan2(shorter[axis], shorter.w);
    glm::vec3 from = about_axis(axis, current) * effector;
    glm::vec3 to = orientation * goal;
    from[axis] = to[axis] = 0;
    const float step = std::atan2(glm::cross(from, to)[axis], glm::dot(from, to));
    float angle = current + (std::isfinite(step) ? glm::clamp(step, -max_step, max_step) : 0);
    if (pass.is_first) {
        angle = on_bending_side(angle, limits.min[axis], limits.max[axis]);
    }
    return about_axis(axis, limited_angle(angle, limits, axis, pass));
}

/// The axes of `Ri·Rj·Rk`. The middle angle spans only half a turn, so it goes to an axis whose
/// limits fit in that.
glm::ivec3 euler_order(const AngleLimits& limits) {
    const glm::vec3 reach = glm::max(glm::abs(limits.min), glm::abs(limits.max));
    if (reach.x < glm::half_pi<float>()) {
        return {1, 0, 2};
    }
    return reach.y < glm::half_pi<float>() ? glm::ivec3(2, 1, 0) : glm::ivec3(0, 2, 1);
}

glm::quat within_limits(glm::quat rotation, const AngleLimits& limits, CcdPass pass) {
    const glm::ivec3 order = euler_order(limits);
    const int i = order[0];
    const int j = order[1];
    const int k = order[2];
    const glm::mat3 columns = glm::mat3_cast(rotation);
    const glm::vec3 angles(std::atan2(columns[k][j], columns[k][k]),
                           std::asin(glm::clamp(-columns[k][i], -1.0F, 1.0F)),
                           std::atan2(columns[j][i], columns[i][i]));
    glm::quat limited = no_rotation;
    for (int n = 0; n < 3; ++n) {
        limited *= about_axis(order[n], limited_angle(angles[n], limits, order[n], pass));
    }
    return limited;
}

glm::quat turned_link(const IkProblem& problem, const IkLink& link, CcdPass pass) {
    const Affine to_link = problem.to_turning_frame(link.bone);
    const glm::vec3 effector = to_link.point(problem.position(problem.chain.effector));
    const glm::vec3 goal = to_link.point(problem.goal);
    const glm::quat orientation = problem.pose.bones[link.bone].orientation;
    const float max_step = std::abs(problem.chain.max_step);
    if (const auto axis = link.limits ? hinge_axis(*link.limits) : std::nullopt) {
        return turned_hinge(orientation, effector, goal, *axis, *link.limits, max_step, pass);
    }
    const glm::quat turned = glm::normalize(orientation * turn_towards(effector, goal, max_step));
    return link.limits ? within_limits(turned, *link.limits, pass) : turned;
}

/// Returns whether any link turned.
bool turn_links(const IkProblem& problem, CcdPass pass) {
    bool moved = false;
    for (const IkLink& link : problem.chain.links) {
        glm::quat& orientation = problem.pose.bones[link.bone].orientation;
        const glm::quat turned = turned_link(problem, link, pass);
        const glm::quat change = turned - orientation;
        if (glm::dot(change, change) > 1e-13F) {
            orientation = turned;
            problem.update_from(link.bone);
            moved = true;
        }
    }
    return moved;
}

} // namespace

glm::quat turn_towards(glm::vec3 from, glm::vec3 to, float max_angle) {
    const glm::vec3 start = normalize_or(from, glm::vec3(0));
    const glm::vec3 end = normalize_or(to, glm::vec3(0));
    const glm::vec3 normal = glm::cross(start, end);
    const float sine = glm::length(normal);
    const float cosine = glm::dot(start, end);
    if (sine > 1e-6F) {
        return glm::angleAxis(std::min(std::atan2(sine, cosine), max_angle), normal / sine);
    }
    if (cosine >= 0) {
        return no_rotation;
    }
    const glm::vec3 any_normal = normalize_or({-start.y, start.x, 0}, {1, 0, 0});
    return glm::angleAxis(std::min(glm::pi<float>(), max_angle), any_normal);
}

void solve_ccd(const IkProblem& problem) {
    const IkChain& chain = problem.chain;
    bool stalled = false;
    for (std::uint32_t iteration = 0; iteration < chain.iterations; ++iteration) {
        if (problem.is_at_goal(problem.position(chain.effector))) {
            return;
        }
        const CcdPass pass{iteration == 0, !stalled && iteration < chain.iterations / 2};
        if (!turn_links(problem, pass)) {
            if (!pass.bounces) {
                return;
            }
            stalled = true;
        }
    }
}

} // namespace cubist
