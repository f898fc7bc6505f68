#pragma once

#include "writers/glb_materials.hpp"
#include "writers/glb_nodes.hpp"

namespace cubist::glb {

/// A node whose mesh has morph targets.
struct MorphedNode {
    std::size_t node = 0;
    /// The model's morph for each target.
    std::vector<std::uint32_t> morphs;
};

/// Writes the triangles that show at rest, and those of the `switched` materials. Those that one
/// bone moves go into a mesh on its node, and the others are skinned.
[[nodiscard]] std::vector<MorphedNode> write_meshes(const Model& model, const PoseView& rest,
                                                    const std::set<std::uint32_t>& switched,
                                                    NodeWriter& nodes, MaterialWriter& materials,
                                                    File& file);

} // namespace cubist::glb
