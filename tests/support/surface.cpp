#include "support/surface.hpp"

#include "cubist/animation/clip_sampler.hpp"
#include "cubist/animation/skinning.hpp"
#include "texture/wrapping.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace cubist::test {
namespace {

using Corners = std::array<Vertex, 3>;

Corners corners_at(const FlatMesh& mesh, std::size_t first_index) {
    return {mesh.vertices[mesh.indices[first_index]], mesh.vertices[mesh.indices[first_index + 1]],
            mesh.vertices[mesh.indices[first_index + 2]]};
}

glm::vec3 area_vector(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    return glm::cross(b - a, c - a) * 0.5F;
}

/// The point's barycentric weights, if it lies on the triangle's front.
std::optional<glm::vec3> weights_on(const Corners& corners, glm::vec3 point, glm::vec3 outward) {
    const glm::vec3 a = corners[0].position;
    const glm::vec3 b = corners[1].position;
    const glm::vec3 c = corners[2].position;
    const glm::vec3 area = area_vector(a, b, c);
    const glm::vec3 normal = normalize_or(area, glm::vec3(0));
    if (glm::dot(normal, glm::normalize(outward)) < 0.99F ||
        std::abs(glm::dot(point - a, normal)) > 1e-4F) {
        return std::nullopt;
    }
    const glm::vec3 weights = glm::vec3(glm::dot(area_vector(point, b, c), normal),
                                        glm::dot(area_vector(a, point, c), normal),
                                        glm::dot(area_vector(a, b, point), normal)) /
                              glm::length(area);
    return std::min({weights.x, weights.y, weights.z}) >= -1e-4F ? std::optional(weights)
                                                                 : std::nullopt;
}

Rgba sample(const Texture& texture, glm::vec2 uv) {
    const glm::ivec2 texel(glm::floor(uv * glm::vec2(texture.cell_size())));
    return unwrapped(texture, texture.flipbook.at(0).cell, texel, {1, 1}).at(0, 0);
}

} // namespace

Surface::Surface(const ModelPtr& model, std::string_view clip, double seconds)
    : Surface(*model, pose_of(model, clip, seconds).view()) {}

Surface::Surface(const Model& model, const PoseView& pose)
    : mesh_(posed_mesh(model, pose)), materials_(pose.materials.begin(), pose.materials.end()),
      textures_(pose.textures.begin(), pose.textures.end()) {}

Bounds Surface::bounds() const {
    Bounds bounds;
    for (const std::uint32_t index : mesh_.indices) {
        bounds.include(mesh_.vertices[index].position);
    }
    return bounds;
}

float Surface::area() const {
    float area = 0;
    for (std::size_t first = 0; first < mesh_.indices.size(); first += 3) {
        const auto [a, b, c] = corners_at(mesh_, first);
        area += glm::length(area_vector(a.position, b.position, c.position));
    }
    return area;
}

std::optional<Surface::Hit> Surface::probe(glm::vec3 point, glm::vec3 outward) const {
    for (const MeshPart& part : mesh_.parts) {
        for (std::size_t first = part.first_index; first < part.first_index + part.index_count;
             first += 3) {
            const Corners corners = corners_at(mesh_, first);
            const std::optional<glm::vec3> weights = weights_on(corners, point, outward);
            if (!weights) {
                continue;
            }
            const auto& [a, b, c] = corners;
            const Material& material = materials_[part.material];
            const glm::vec2 uv = glm::mat3x2(a.uv, b.uv, c.uv) * *weights;
            return Hit{glm::normalize(glm::mat3(a.normal, b.normal, c.normal) * *weights), uv,
                       material.texture ? sample(textures_[*material.texture], uv) : Rgba(255),
                       mesh_.colors.empty() ? Rgba(255) : mesh_.colors[mesh_.indices[first]],
                       material};
        }
    }
    return std::nullopt;
}

Rgba Surface::texel_at(glm::vec3 point, glm::vec3 outward) const {
    const std::optional<Hit> hit = probe(point, outward);
    if (!hit) {
        throw std::runtime_error(fmt::format("no face at ({}, {}, {}) facing ({}, {}, {})", point.x,
                                             point.y, point.z, outward.x, outward.y, outward.z));
    }
    return hit->texel;
}

Pose pose_of(const ModelPtr& model, std::string_view clip, double seconds) {
    const std::shared_ptr<const Clip> found = clip.empty() ? nullptr : model->find_clip(clip);
    if (!clip.empty() && !found) {
        throw std::runtime_error(fmt::format("no clip named {}", clip));
    }
    return ClipSampler(model, found).at(seconds).value();
}

Affine bone_matrix(const ModelPtr& model, std::string_view bone, std::string_view clip,
                   double seconds) {
    const std::optional<BoneIndex> index = model->skeleton.find_bone(bone);
    if (!index) {
        throw std::runtime_error(fmt::format("no bone named {}", bone));
    }
    return pose_of(model, clip, seconds).palette[*index];
}

} // namespace cubist::test
