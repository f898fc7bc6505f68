#include "cubist/animation/skinning.hpp"

#include "animation/skin_kernel.hpp"

#include <algorithm>

namespace cubist {
namespace {

/// The vertices from `first` up to `end`.
struct VertexRun {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// The skins' view of a palette: rotations are taken out once a matrix, not once a vertex.
class Skinner {
public:
    Skinner(const FlatMesh& mesh, std::span<const Affine> palette)
        : mesh_(mesh), palette_(palette) {
        for (std::size_t i = 0; !mesh.blends.empty() && i < palette.size(); ++i) {
            rotations_.push_back(palette[i].rotation());
        }
        if (!mesh.weights.empty()) {
            wide_palette_ = std::vector<WideMatrix>(palette.begin(), palette.end());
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

    /// Both spans are of the whole mesh, and may be the same.
    void carry(VertexRun run, std::span<const Vertex> from, std::span<Vertex> to) const {
        if (mesh_.weights.empty()) {
            for (std::size_t index = run.first; index < run.end; ++index) {
                to[index] = carry(index, from[index]);
            }
            return;
        }
        // Few vertices are anything but linear, so all go through the kernel and those are
        // replaced.
        std::vector<std::pair<std::size_t, Vertex>> others;
        for (std::size_t index = run.first; !mesh_.blends.empty() && index < run.end; ++index) {
            if (mesh_.blends[index].method != SkinMethod::linear) {
                others.emplace_back(index, carry(index, from[index]));
            }
        }
        skin_linearly(wide_palette_,
                      std::span(mesh_.weights).subspan(run.first, run.end - run.first),
                      from.data() + run.first, to.data() + run.first);
        for (const auto& [index, vertex] : others) {
            to[index] = vertex;
        }
    }

private:
    [[nodiscard]] Vertex carry(std::size_t index, const Vertex& vertex) const {
        const Affine own = matrix(index);
        return {own.point(vertex.position),
                normalize_or(own.normal_matrix() * vertex.normal, vertex.normal), vertex.uv};
    }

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
    std::vector<WideMatrix> wide_palette_;
    std::vector<glm::quat> rotations_;
};

/// Writes the shortest run that holds every morphed vertex. A face is a small part of a body.
VertexRun morph_vertices(const Model& model, std::span<const float> weights,
                         std::span<Vertex> morphed) {
    const auto each_offset = [&](auto visit) {
        for (std::size_t morph = 0; morph < weights.size(); ++morph) {
            if (const float weight = weights[morph]; weight != 0) {
                for (const VertexOffset& offset : model.morphs[morph].vertices) {
                    visit(offset, weight);
                }
            }
        }
    };
    VertexRun run{morphed.size(), 0};
    each_offset([&run](const VertexOffset& offset, float) {
        run = {std::min<std::size_t>(run.first, offset.vertex),
               std::max(run.end, std::size_t{offset.vertex} + 1)};
    });
    run.first = std::min(run.first, run.end);
    std::copy_n(model.mesh.vertices.data() + run.first, run.end - run.first,
                morphed.data() + run.first);
    each_offset([morphed](const VertexOffset& offset, float weight) {
        Vertex& vertex = morphed[offset.vertex];
        vertex.position += weight * offset.position;
        vertex.normal += weight * offset.normal;
        vertex.uv += weight * offset.uv;
    });
    return run;
}

bool is_hidden(const Model& model, const PoseView& pose, std::uint32_t vertex) {
    const std::optional<PaletteIndex> matrix = model.mesh.leading_matrix(vertex);
    return matrix && !pose.hidden_bones.empty() &&
           pose.hidden_bones[model.skeleton.bone_of(*matrix)] != 0;
}

} // namespace

std::span<Vertex> skin_vertices(const Model& model, const PoseView& pose, std::span<Vertex> posed) {
    const FlatMesh& mesh = model.mesh;
    if (!pose.fits(model) || posed.size() < mesh.vertices.size()) {
        return {};
    }
    const VertexRun morphed = morph_vertices(model, pose.morph_weights, posed);
    const Skinner skinner(mesh, pose.palette);
    skinner.carry({0, morphed.first}, mesh.vertices, posed);
    skinner.carry(morphed, posed, posed);
    skinner.carry({morphed.end, mesh.vertices.size()}, mesh.vertices, posed);
    return posed.first(mesh.vertices.size());
}

FlatMesh posed_mesh(const Model& model, const PoseView& pose) {
    if (!pose.fits(model)) {
        return {};
    }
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
