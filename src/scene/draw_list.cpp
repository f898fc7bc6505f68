#include "cubist/scene/draw_list.hpp"

#include "scene/scene_state.hpp"

namespace cubist {

[[gnu::flatten]] void DrawList::gather(const Scene& scene, const Backend& backend,
                                       const Camera& camera) {
    const Scene::State& state = *scene.state_;
    const std::uint32_t bit = state.bit_of(backend);
    const Frustum frustum(camera);
    const bool is_orthographic = camera.is_orthographic();
    const glm::vec3 forward = camera.rotation * glm::vec3(0, 0, -1);
    items_.resize(std::max(items_.size(), state.table.size()));
    batches_.clear();
    batches_.reserve(state.table.groups().size());

    DrawItem* next = items_.data();
    for (const std::unique_ptr<Group>& group : state.table.groups()) {
        DrawItem* const first = next;
        const PoseView plain{.materials = group->model().materials,
                             .textures = group->model().textures};
        for (std::size_t index = 0; index < group->size(); ++index) {
            prefetch(&group->states[std::min(index + 8, group->size() - 1)]);
            const InstanceState& instance = group->states[index];
            if ((instance.backends & bit) == 0 || instance.look.tint.a == 0) {
                continue;
            }
            // Field by field and in place: a whole item would be built on the stack and read back.
            DrawItem& item = *next;
            item.placement = instance.placement.relative_to(camera.position);
            const Bounds box = instance.extent.bounds.transformed(item.placement);
            if (!frustum.touches(box)) {
                continue;
            }
            const glm::vec3 middle = box.center();
            item.instance = instance.handle;
            item.pose = plain;
            item.pose.palette = group->palette(index);
            if (instance.extent.has_appearance) {
                item.pose = group->pose(index);
            }
            item.depth = glm::dot(middle, is_orthographic ? forward : middle);
            item.look = instance.look;
            item.mirrors = instance.extent.mirrors || glm::determinant(instance.placement.axes) < 0;
            ++next;
        }
        if (next != first) {
            batches_.push_back({group->bound->model, {first, next}});
        }
    }
}

} // namespace cubist
