#include "cubist/animation/skinning.hpp"
#include "scene/scene_state.hpp"

#include <algorithm>

namespace cubist {
namespace {

/// How far along a ray from the origin it enters a box.
std::optional<float> entry_distance(const Bounds& box, glm::vec3 direction) {
    float enters = 0;
    float leaves = std::numeric_limits<float>::max();
    for (glm::length_t axis = 0; axis < 3 && !box.empty(); ++axis) {
        if (direction[axis] != 0) {
            const float first = box.min[axis] / direction[axis];
            const float second = box.max[axis] / direction[axis];
            enters = std::max(enters, std::min(first, second));
            leaves = std::min(leaves, std::max(first, second));
        } else if (box.min[axis] > 0 || box.max[axis] < 0) {
            return std::nullopt;
        }
    }
    constexpr float rounding = 1.00001F;
    return !box.empty() && enters <= leaves * rounding ? std::optional(enters) : std::nullopt;
}

struct TriangleHit {
    float distance = 0;
    /// The corner that is nearest to the point.
    std::size_t corner = 0;
    glm::vec3 normal{0};
};

/// For a ray from the origin.
std::optional<TriangleHit> hit_triangle(const std::array<glm::vec3, 3>& corners,
                                        glm::vec3 direction) {
    const glm::vec3 first_edge = corners[1] - corners[0];
    const glm::vec3 second_edge = corners[2] - corners[0];
    const glm::vec3 normal = glm::cross(first_edge, second_edge);
    const float facing = glm::dot(normal, direction);
    if (facing == 0) {
        return std::nullopt;
    }
    const glm::vec3 across = glm::cross(corners[0], direction) / facing;
    const float second = glm::dot(across, second_edge);
    const float third = -glm::dot(across, first_edge);
    const std::array weights{1 - second - third, second, third};
    const float distance = glm::dot(normal, corners[0]) / facing;
    if (!(distance >= 0) || !(std::ranges::min(weights) >= -1e-6F)) {
        return std::nullopt;
    }
    return TriangleHit{
        distance, static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin()),
        normalize_or(normal, -direction)};
}

/// The nearest hit on one instance, if it is nearer than `max_distance`.
std::optional<Hit> hit_instance(const Member& member, const Ray& ray, double max_distance) {
    const Model& model = member.model();
    const FlatMesh mesh = posed_mesh(model, member.group->pose(member.index));
    const Affine placement = member.state().placement.relative_to(ray.origin);
    const float outward = placement.mirrors() ? -1 : 1;
    std::optional<Hit> nearest;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) {
            return placement.point(mesh.vertices[mesh.indices[first + i]].position);
        };
        const auto hit = hit_triangle({corner(0), corner(1), corner(2)}, ray.direction);
        if (hit && hit->distance <= max_distance) {
            max_distance = hit->distance;
            const auto matrix = model.mesh.leading_matrix(mesh.indices[first + hit->corner]);
            nearest = Hit{member.state().handle,
                          matrix ? model.skeleton.bones[model.skeleton.bone_of(*matrix)].name
                                 : std::string_view(),
                          hit->distance, ray.origin + glm::dvec3(ray.direction * hit->distance),
                          hit->normal * outward};
        }
    }
    return nearest;
}

} // namespace

Result<PoseView> Scene::pose(Instance instance) const {
    return state_->with(instance,
                        [](const Member& member) { return member.group->pose(member.index); });
}

Result<Placement> Scene::placement(Instance instance, std::string_view bone_or_locator) const {
    return state_->with(instance, [bone_or_locator](const Member& member) {
        return place_mount(member, mount_named(member.model().skeleton, bone_or_locator));
    });
}

Result<Bounds> Scene::bounds(Instance instance, glm::dvec3 origin) const {
    return state_->with(
        instance, [origin](const Member& member) { return member.state().bounds_from(origin); });
}

std::optional<Hit> Scene::pick(const Ray& ray, const PickOptions& options) const {
    double max_distance = options.max_distance;
    const Ray unit{ray.origin, normalize_or(ray.direction, {0, 0, -1})};
    std::vector<std::pair<float, Member>> candidates;
    for (const std::unique_ptr<Group>& group : state_->table.groups()) {
        for (std::uint32_t index = 0; index < group->size(); ++index) {
            const Bounds box = group->states[index].bounds_from(unit.origin);
            if (const std::optional<float> distance = entry_distance(box, unit.direction)) {
                candidates.emplace_back(*distance, Member{group.get(), index});
            }
        }
    }
    std::ranges::stable_sort(candidates, {}, &std::pair<float, Member>::first);

    std::optional<Hit> nearest;
    for (const auto& [distance, member] : candidates) {
        if (distance > max_distance) {
            break;
        }
        if (member.state().look.tint.a == 0 ||
            (options.accepts && !options.accepts(member.state().handle))) {
            continue;
        }
        if (const std::optional<Hit> hit = hit_instance(member, unit, max_distance)) {
            nearest = hit;
            max_distance = hit->distance;
        }
    }
    return nearest;
}

} // namespace cubist
