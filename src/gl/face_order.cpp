#include "gl/face_order.hpp"

#include <algorithm>
#include <cmath>

namespace cubist::gl {
namespace {

float depth_from(glm::vec4 eye, glm::vec3 point) {
    const glm::vec3 away = point - glm::vec3(eye);
    return eye.w != 0 ? glm::dot(away, away) : -glm::dot(point, glm::vec3(eye));
}

} // namespace

/// A grid, rather than a tolerance, so that a picture never depends on the frames before it.
glm::vec3 FaceOrder::snapped(glm::vec3 eye) {
    if (bounds_.empty()) {
        for (const Vertex& vertex : mesh_->vertices) {
            bounds_.include(vertex.position);
        }
    }
    const float reach =
        std::max(glm::distance(eye, bounds_.center()), glm::length(bounds_.size()) / 2);
    const float step = std::exp2(std::floor(std::log2(reach / 32)));
    return (glm::floor(eye / step) + 0.5F) * step;
}

/// The middle of the triangle's box, which both halves of a block's face share.
glm::vec3 FaceOrder::middle_of(std::uint32_t first_index, const PoseView& pose) const {
    Bounds box;
    for (const std::uint32_t vertex : std::span(mesh_->indices).subspan(first_index, 3)) {
        const glm::vec3 position = mesh_->vertices[vertex].position;
        const std::optional<PaletteIndex> matrix = mesh_->leading_matrix(vertex);
        box.include(matrix ? pose.palette[*matrix].point(position) : position);
    }
    return box.center();
}

void FaceOrder::sort(std::span<const GpuMesh::Part> parts, const PoseView& pose, glm::vec4 eye,
                     Scratch& scratch) const {
    scratch.keys.clear();
    for (const GpuMesh::Part& part : parts) {
        const std::uint32_t end = part.source.first_index + part.source.index_count;
        for (std::uint32_t first = part.source.first_index; first < end; first += 3) {
            scratch.keys.emplace_back(depth_from(eye, middle_of(first, pose)), first);
        }
    }
    std::sort(scratch.keys.begin(), scratch.keys.end());
    scratch.indices.clear();
    for (const DepthKey key : scratch.keys) {
        const auto first = mesh_->indices.begin() + key.index();
        scratch.indices.insert(scratch.indices.end(), first, first + 3);
    }
}

float FaceOrder::depth_of(std::span<const GpuMesh::Part> parts, const DrawItem& item,
                          glm::vec4 eye) const {
    constexpr std::uint32_t samples = 16;
    Bounds box;
    for (const GpuMesh::Part& part : parts) {
        const std::uint32_t triangles = part.source.index_count / 3;
        for (std::uint32_t at = 0; at < triangles; at += triangles / samples + 1) {
            box.include(middle_of(part.source.first_index + 3 * at, item.pose));
        }
    }
    return box.empty() ? 0 : depth_from(eye, item.placement.point(box.center()));
}

void FaceOrder::bind(std::span<const GpuMesh::Part> parts, const DrawItem& item, glm::vec4 eye,
                     Scratch& scratch) {
    const glm::vec3 local = item.placement.inverse() * eye;
    const bool is_rigid = mesh_->bones.empty() && mesh_->weights.empty();
    eye = {is_rigid && eye.w != 0 ? snapped(local) : local, eye.w};

    const auto [entry, is_new] = sorted_.try_emplace({parts.data(), parts.size()});
    Sorted& sorted = entry->second;
    if (is_new) {
        sorted.buffer = BufferObject(*api_);
    }
    api_->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, sorted.buffer.name());
    if (!is_rigid || sorted.eye != eye) {
        sort(parts, item.pose, eye, scratch);
        api_->BufferData(GL_ELEMENT_ARRAY_BUFFER,
                         static_cast<GLsizeiptr>(std::span(scratch.indices).size_bytes()),
                         scratch.indices.data(), GL_DYNAMIC_DRAW);
        sorted.eye = eye;
    }
}

} // namespace cubist::gl
