#pragma once

#include "writers/glb_bake.hpp"
#include "writers/glb_file.hpp"

#include <optional>
#include <set>

namespace cubist::glb {

/// Writes the scene. Node `i` is bone `i`, and the next is the parent of the root bones, since a
/// skin needs a common root.
class NodeWriter {
public:
    NodeWriter(const Skeleton& skeleton, const Frame& rest, File& file);

    /// The place in the file's one skin of a palette entry.
    [[nodiscard]] std::uint16_t use_joint(PaletteIndex entry);

    /// Returns the node that shows the mesh. A bone can have one mesh, and so can `no_bone`.
    std::size_t add_mesh(std::size_t mesh, BoneIndex bone, bool is_skinned);

    /// Comes last.
    void finish();

private:
    std::size_t add_node(Tree node, std::optional<std::size_t> parent);

    const Skeleton& skeleton_;
    File& file_;
    std::vector<std::size_t> roots_;
    /// For each palette entry.
    std::vector<std::optional<std::uint16_t>> joint_places_;
    std::vector<std::size_t> joint_nodes_;
    std::vector<glm::mat4> inverse_binds_;
    std::set<BoneIndex> bones_in_skin_;
    /// The node above the root bones.
    std::size_t top_;
};

} // namespace cubist::glb
