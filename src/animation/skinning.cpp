#include "cubist/animation/skinning.hpp"

#include "animation/skin_kernel.hpp"

#include <algorithm>

namespace cubist {
namespace {

/// The skins' view of a palette: rotations are taken out once a matrix, not once a vertex.
class Skinner {
public:
    Skinner(const FlatMesh& mesh, std::span<const Affine> palette)
        : mesh_(mesh), palette_(palette) {
        for (std::size_t i = 0; !mesh.blends.empty() && i < palette.size(); ++i) {
            rotations_.push_back(palette[i].rotation());
        }
    }

    /// The matrix that carries one vertex to model space.
    [[nodiscard]] Affine matrix(std::size_t vertex) const {
        if (mesh_.weights.empty()) {
            return mesh_.bones.empty() ? Affine{} : palette_[mesh_.bones[vertex]];
        }
        const SkinWeights& skin = mesh_.weights[vertex];
        switch (mesh_.blends.empty() ? SkinMethod::linear : mesh_.blends[vertex].method) {
        case SkinMethod::spherical:
            return spherical(skin, mesh_.blends[vertex]);
        case SkinMethod::dual_quaternion:
            return dual_quaternion(skin);
        default:
            return linear(skin);
        }
    }

    [[nodiscard]] Vertex carry(std::size_t index, const Vertex& vertex) const {
        const Affine own = matrix(index);
        return {own.point(vertex.position),
                normalize_or(own.normal_matrix() * vertex.normal, vertex.normal), vertex.uv};
    }

private:
    [[nodiscard]] Affine linear(const SkinWeights& skin) const {
        Affine sum{{}};
        for (glm::length_t i = 0; i < 4; ++i) {
            for (std::size_t row = 0; row < 3; ++row) {
                sum.rows[row] += skin.weights[i] * palette_[skin.matrices[i]].rows[row];
            }
        }
        return sum;
    }

    [[nodiscard]] Affine spherical(const SkinWeights& skin, const SkinBlend& blend) const {
        const glm::quat rotation =
            glm::slerp(rotations_[skin.matrices.x], rotations_[skin.matrices.y], skin.weights.y);
        const glm::vec3 center = skin.weights.x * palette_[skin.matrices.x].point(blend.anchor0) +
                                 skin.weights.y * palette_[skin.matrices.y].point(blend.anchor1);
        return Affine::compose(center - rotation * blend.center, rotation);
    }

    [[nodiscard]] Affine dual_quaternion(const SkinWeights& skin) const {
        glm::quat real(0, 0, 0, 0);
        glm::quat dual(0, 0, 0, 0);
        for (glm::length_t i = 0; i < 4; ++i) {
            const glm::quat rotation = rotations_[skin.matrices[i]];
            const float weight = glm::dot(rotation, real) < 0 ? -skin.weights[i] : skin.weights[i];
            real += rotation * weight;
            dual += glm::quat(0, palette_[skin.matrices[i]].translation()) * rotation * weight;
        }
        const glm::quat moved =
            dual * glm::conjugate(real) / std::max(glm::dot(real, real), 1e-12F);
        return Affine::compose({moved.x, moved.y, moved.z}, glm::normalize(real));
    }

    const FlatMesh& mesh_;
    std::span<const Affine> palette_;
    std::vector<glm::quat> rotations_;
};

void morph_vertices(const Model& model, std::span<const float> weights,
                    std::span<Vertex> vertices) {
    for (std::size_t morph = 0; morph < weights.size(); ++morph) {
        const float weight = weights[morph];
        if (weight == 0) {
            continue;
        }
        for (const VertexOffset& offset : model.morphs[morph].vertices) {
            Vertex& vertex = vertices[offset.vertex];
            vertex.position += weight * offset.position;
            vertex.normal += weight * offset.normal;
            vertex.uv += weight * offset.uv;
        }
    }
}

bool is_hidden(const Model& model, const PoseView& pose, std::uint32_t vertex) {
    const std::optional<PaletteIndex> matrix = model.mesh.leading_matrix(vertex);
    return matrix && !pose.hidden_bones.empty() &&
           pose.hidden_bones[model.skeleton.bone_of(*matrix)] != 0;
}

} // namespace

void skin_vertices(const Model& model, const PoseView& pose, std::span<Vertex> posed) {
    std::ranges::copy(model.mesh.vertices, posed.begin());
    morph_vertices(model, pose.morph_weights, posed);
    const FlatMesh& mesh = model.mesh;
    const Skinner skinner(mesh, pose.palette);
    if (mesh.weights.empty()) {
        for (std::size_t index = 0; index < posed.size(); ++index) {
            posed[index] = skinner.carry(index, posed[index]);
        }
        return;
    }

    // Few vertices are anything but linear, so all go through the kernel and those are replaced.
    std::vector<std::pair<std::size_t, Vertex>> others;
    for (std::size_t index = 0; index < mesh.blends.size(); ++index) {
        if (mesh.blends[index].method != SkinMethod::linear) {
            others.emplace_back(index, skinner.carry(index, posed[index]));
        }
    }
    skin_linearly(pose.palette, mesh.weights, posed);
    for (const auto& [index, vertex] : others) {
        posed[index] = vertex;
    }
}

FlatMesh posed_mesh(const Model& model, const PoseView& pose) {
    const FlatMesh& source = model.mesh;
    FlatMesh mesh{.vertices = std::vector<Vertex>(source.vertices.size()),
                  .colors = source.colors,
                  .second_uvs = source.second_uvs,
                  .outline_scales = source.outline_scales};
    skin_vertices(model, pose, mesh.vertices);

    const Skinner skinner(source, pose.palette);
    const bool any_mirrors = std::ranges::any_of(pose.palette, &Affine::mirrors);
    for (const MeshPart& part : source.parts) {
        if (pose.materials[part.material].is_invisible()) {
            continue;
        }
        const auto first = static_cast<std::uint32_t>(mesh.indices.size());
        for (std::uint32_t at = part.first_index; at < part.first_index + part.index_count;
             at += 3) {
            std::array corners{source.indices[at], source.indices[at + 1], source.indices[at + 2]};
            if (std::ranges::any_of(corners, [&](auto v) { return is_hidden(model, pose, v); })) {
                continue;
            }
            if (any_mirrors && skinner.matrix(corners[0]).mirrors()) {
                std::swap(corners[1], corners[2]);
            }
            mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
        }
        if (const auto count = static_cast<std::uint32_t>(mesh.indices.size()) - first; count > 0) {
            mesh.parts.push_back({first, count, part.material});
        }
    }
    return mesh;
}

Bounds posed_bounds(const Model& model, const PoseView& pose) {
    const FlatMesh mesh = posed_mesh(model, pose);
    Bounds bounds;
    for (const std::uint32_t index : mesh.indices) {
        bounds.include(mesh.vertices[index].position);
    }
    return bounds;
}

} // namespace cubist
