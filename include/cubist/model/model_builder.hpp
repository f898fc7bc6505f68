#pragma once

#include "cubist/model/model.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace cubist {

/// Corners run top left, bottom left, bottom right, top right, as seen from the front.
struct Quad {
    std::array<glm::vec3, 4> positions{};
    std::array<glm::vec2, 4> uvs{};

    /// A mirroring transform reverses the corners, so that the front stays outward.
    [[nodiscard]] Quad transformed(const Affine& transform) const;

    /// Zero if the quad has no area.
    [[nodiscard]] glm::vec3 normal() const;
};

/// What the corners of one face share.
struct FaceStyle {
    std::uint32_t material = 0;
    /// With `no_bone` the face is in model space, and otherwise in that bone's frame.
    BoneIndex bone = no_bone;
    Rgba color{255};
};

/// Gathers faces in any order into a `Model` with one part a material. A loader whose file is
/// already indexed can fill a `Model` directly instead.
class ModelBuilder {
public:
    /// For everything but the mesh, which `finish` writes.
    [[nodiscard]] Model& model() { return model_; }

    /// A texture or material that equals an earlier one, in name and every other field, is not
    /// added again, and gets that one's index. Pixels are compared by `Texture::hash`.
    TextureIndex add_texture(Texture texture);
    std::uint32_t add_material(Material material);

    /// The parent must have been added already.
    BoneIndex add_bone(Bone bone);

    /// Shaded flat. A quad without area is left out.
    void add_quad(const Quad& quad, const FaceStyle& style);

    /// A convex polygon, split from its first corner. `weights` is empty, or has one entry a corner
    /// and takes the place of the style's bone.
    void add_polygon(std::span<const Vertex> corners, const FaceStyle& style,
                     std::span<const SkinWeights> weights = {});

    [[nodiscard]] std::size_t vertex_count() const { return model_.mesh.vertices.size(); }

    /// If only some faces have a bone, the rest get a last, unnamed one that never moves.
    [[nodiscard]] Model finish() &&;

private:
    void bind_loose_vertices();

    Model model_;
    std::vector<std::vector<std::uint32_t>> indices_by_material_;
    std::unordered_multimap<std::size_t, TextureIndex> textures_by_hash_;
    std::unordered_multimap<std::size_t, std::uint32_t> materials_by_hash_;
};

} // namespace cubist
