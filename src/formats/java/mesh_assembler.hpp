#pragma once

#include "formats/java/baked_model.hpp"

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace cubist::java {

/// Gathers baked faces into a `Model`. Unlike `ModelBuilder` it never compares textures or
/// materials by content, which is most of the cost of a small block model.
class MeshAssembler {
public:
    explicit MeshAssembler(std::size_t expected_faces, std::size_t expected_paints = 0);

    /// Materials are drawn in this order. The paint's texture must outlive the assembler.
    std::uint32_t add_material(const Paint& paint, Rgba color);

    /// `other_diagonal` splits a quad from its second corner instead of its first.
    void add_face(const BakedFace& face, std::uint32_t material, glm::vec3 offset = glm::vec3(0),
                  bool other_diagonal = false);

    /// One a vertex, for all faces or for none.
    void add_colors(std::span<const Rgba> colors);

    [[nodiscard]] std::size_t vertex_count() const { return model_.mesh.vertices.size(); }

    [[nodiscard]] Model finish() &&;

private:
    struct Polygon {
        std::uint32_t material;
        std::uint8_t corner_count;
        bool other_diagonal;
    };

    Model model_;
    std::vector<Polygon> polygons_;
    std::unordered_map<const Texture*, TextureIndex> texture_places_;
};

/// The faces' colours become those of materials.
[[nodiscard]] Model to_model(const BakedModel& baked, const Display& display, const Limits& limits);

} // namespace cubist::java
