#include "animation/mesh_reach.hpp"

#include <algorithm>

namespace cubist {
namespace {

/// A linear blend stays between its matrices' results. The other two swing out along an arc, by
/// less than this share of the part's size.
constexpr float bulge = 0.25F;

} // namespace

MeshReach::MeshReach(const Model& model) : by_morph(model.morphs.size()) {
    const FlatMesh& mesh = model.mesh;
    std::vector<Bounds> morphed(model.morphs.empty() ? 0 : mesh.vertices.size(),
                                Bounds{glm::vec3(0), glm::vec3(0)});
    for (std::size_t morph = 0; morph < model.morphs.size(); ++morph) {
        for (const VertexOffset& offset : model.morphs[morph].vertices) {
            morphed[offset.vertex].min += glm::min(offset.position, 0.0F);
            morphed[offset.vertex].max += glm::max(offset.position, 0.0F);
            by_morph[morph] = std::max(by_morph[morph], glm::length(offset.position));
        }
    }

    std::vector<Bounds> boxes(model.skeleton.palette_size());
    std::vector<bool> bulges(boxes.size());
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        const glm::vec3 position = mesh.vertices[vertex].position;
        const Bounds box = morphed.empty() ? Bounds{position, position}
                                           : Bounds{position + morphed[vertex].min,
                                                    position + morphed[vertex].max};
        if (mesh.weights.empty()) {
            (mesh.bones.empty() ? unskinned : boxes[mesh.bones[vertex]]).include(box);
            continue;
        }
        const auto& [matrices, weights] = mesh.weights[vertex];
        const bool swings =
            !mesh.blends.empty() && mesh.blends[vertex].method != SkinMethod::linear;
        for (glm::length_t i = 0; i < 4; ++i) {
            if (weights[i] != 0) {
                boxes[matrices[i]].include(box);
                bulges[matrices[i]] = bulges[matrices[i]] || swings;
            }
        }
    }

    for (std::size_t matrix = 0; matrix < boxes.size(); ++matrix) {
        if (const Bounds& box = boxes[matrix]; !box.empty()) {
            const float margin = bulges[matrix] ? bulge * glm::length(box.size()) : 0;
            by_matrix.push_back(
                {static_cast<PaletteIndex>(matrix), box.center(), box.size() * 0.5F + margin});
        }
    }
}

} // namespace cubist
