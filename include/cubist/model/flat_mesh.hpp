#pragma once

#include "cubist/base/math.hpp"
#include "cubist/texture/image.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace cubist {

/// A matrix of the pose's palette, which holds the bones and then the skin joints. See `Skeleton`.
using PaletteIndex = std::uint16_t;

struct Vertex {
    /// In the space that its palette matrix starts from; in model space if the mesh names none.
    glm::vec3 position{0};
    glm::vec3 normal{0, 1, 0};
    /// From the top left of the material's texture.
    glm::vec2 uv{0};
};

/// Weights sum to 1 and need not be sorted. An unused place has weight 0 and any valid index.
struct SkinWeights {
    glm::u16vec4 matrices{0};
    glm::vec4 weights{1, 0, 0, 0};
};

enum class SkinMethod : std::uint8_t { linear, spherical, dual_quaternion };

/// How one vertex mixes its matrices.
///
/// `spherical` is MMD's SDEF over the first two: with rotations q and matrices M, the vertex goes
/// to `slerp(q0, q1, w1)·(position − center) + w0·M0·anchor0 + w1·M1·anchor1`.
struct SkinBlend {
    SkinMethod method = SkinMethod::linear;
    glm::vec3 center{0};
    glm::vec3 anchor0{0};
    glm::vec3 anchor1{0};
};

/// A run of indices that share a material.
struct MeshPart {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::uint32_t material = 0;
};

/// Indexed triangles with counter-clockwise fronts. A matrix that mirrors keeps them outward.
struct FlatMesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    /// They cover `indices`, in order.
    std::vector<MeshPart> parts;

    // Each stream below is empty, or has one entry a vertex.

    /// The one matrix that moves a vertex. A mesh has this or `weights`, not both.
    std::vector<PaletteIndex> bones;
    std::vector<SkinWeights> weights;
    /// Only beside `weights`.
    std::vector<SkinBlend> blends;
    /// Multiplies the material's colour.
    std::vector<Rgba> colors;
    /// For the maps that ask for it.
    std::vector<glm::vec2> second_uvs;
    /// Scales the width of a toon outline.
    std::vector<float> outline_scales;

    /// The matrix that weighs most on a vertex: hiding and picking go by its bone.
    [[nodiscard]] std::optional<PaletteIndex> leading_matrix(std::size_t vertex) const;
};

} // namespace cubist
