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
        for (std::size_t index = 0; index < group->size(); ++index) {
            const InstanceState& instance = group->states[index];
            if ((instance.backends & bit) == 0 || instance.look.tint.a == 0) {
                continue;
            }
            const Affine placement = instance.placement.relative_to(camera.position);
            const Bounds box = instance.extent.bounds.transformed(placement);
            if (frustum.touches(box)) {
                const glm::vec3 middle = box.center();
                *next++ = {
                    instance.handle,
                    placement,
                    group->pose(index),
                    glm::dot(middle, is_orthographic ? forward : middle),
                    instance.look,
                    instance.extent.mirrors || glm::determinant(instance.placement.axes) < 0};
            }
        }
        if (next != first) {
            batches_.push_back({group->bound->model, {first, next}});
        }
    }
}

} // namespace cubist
