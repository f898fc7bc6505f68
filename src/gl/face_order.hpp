#pragma once

#include "cubist/scene/draw_list.hpp"
#include "gl/depth_key.hpp"
#include "gl/gpu_mesh.hpp"

#include <map>
#include <vector>

namespace cubist::gl {

/// A mesh's blended triangles, from the farthest to the nearest.
class FaceOrder {
public:
    /// Memory that all meshes can share.
    struct Scratch {
        std::vector<DepthKey> keys;
        std::vector<std::uint32_t> indices;
    };

    FaceOrder(const Api& api, const FlatMesh& mesh) : api_(&api), mesh_(&mesh) {}

    /// Binds the indices of those parts, in their order for that instance. `eye` is the origin with
    /// a w of 1, or the direction to an orthographic camera. A mesh without bones is sorted again
    /// only when the eye has moved by a few hundredths of its distance.
    void bind(std::span<const GpuMesh::Part> parts, const DrawItem& item, glm::vec4 eye,
              Scratch& scratch);

    /// Grows with the distance of those parts from the eye, judged by a few of their triangles.
    [[nodiscard]] float depth_of(std::span<const GpuMesh::Part> parts, const DrawItem& item,
                                 glm::vec4 eye) const;

private:
    struct Sorted {
        BufferObject buffer;
        glm::vec4 eye{0};
    };

    [[nodiscard]] glm::vec3 snapped(glm::vec3 eye);
    [[nodiscard]] glm::vec3 middle_of(std::uint32_t first_index, const PoseView& pose) const;
    void sort(std::span<const GpuMesh::Part> parts, const PoseView& pose, glm::vec4 eye,
              Scratch& scratch) const;

    const Api* api_;
    const FlatMesh* mesh_;
    /// Empty until it is needed.
    Bounds bounds_;
    /// By first part and number of parts.
    std::map<std::pair<const GpuMesh::Part*, std::size_t>, Sorted> sorted_;
};

} // namespace cubist::gl
