#pragma once

#include "formats/bbmodel/paints.hpp"

#include <array>
#include <unordered_map>
#include <vector>

namespace cubist::bbmodel {

/// An armature's weights, by vertex.
class Skin {
public:
    explicit Skin(const std::vector<WeightedBone>& bones);

    /// The four strongest, normalised. Nothing for a vertex that no bone moves.
    [[nodiscard]] std::optional<SkinWeights> weights_of(std::string_view mesh_uuid,
                                                        std::string_view vertex) const;

private:
    std::unordered_map<std::string_view, SkinWeights> weights_by_key_;
};

/// Adds `mesh` elements to a builder that has the whole skeleton already.
class MeshReader {
public:
    MeshReader(const Project& project, const Outline& outline, Paints& paints,
               ModelBuilder& builder);

    void add(const Shape& shape);

private:
    /// A vertex, as the faces around it share it.
    struct Point {
        std::string_view key;
        glm::dvec3 stored{0};
        glm::vec3 normal_sum{0};
        /// From the mesh's frame to that of `weights`.
        const Affine* to_frame = nullptr;
        SkinWeights weights;
    };

    struct Face {
        Json source;
        /// In perimeter order.
        std::array<Point*, 4> corners{};
        std::size_t corner_count = 0;
        glm::vec3 normal{0};
    };

    using Points = std::unordered_map<std::string_view, Point>;

    [[nodiscard]] std::optional<Face> read_face(Json source, Points& points) const;
    void add_face(const Shape& shape, const Face& face, bool is_smooth);

    const Project& project_;
    Paints& paints_;
    ModelBuilder& builder_;
    std::vector<Skin> skins_;
    std::vector<Affine> rest_palette_;
};

} // namespace cubist::bbmodel
