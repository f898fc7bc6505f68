#pragma once

#include "writers/glb_bake.hpp"
#include "writers/glb_file.hpp"

#include <map>
#include <optional>
#include <set>

namespace cubist::glb {

/// A material that clips show and hide, or none.
///
/// glTF cannot hide anything. So such a material is skinned to a copy of the bones that it needs,
/// which moves as they do, under a switch: a node whose scale is 0 while the material is hidden.
using Switch = std::optional<std::uint32_t>;

/// Writes the scene. Node `i` is bone `i`, and the next is the parent of the root bones, since a
/// skin needs a common root.
class NodeWriter {
public:
    NodeWriter(const Skeleton& skeleton, const Pose& rest, File& file);

    /// The place in the file's one skin of a palette entry.
    [[nodiscard]] std::uint16_t use_joint(PaletteIndex entry, Switch under);

    /// These return the node that shows the mesh. A bone can have one, and so can `no_bone`.
    std::size_t add_rigid_mesh(std::size_t mesh, BoneIndex bone, Switch under);
    std::size_t add_skinned_mesh(std::size_t mesh);

    /// Comes last.
    void finish();

    [[nodiscard]] std::size_t top() const { return skeleton_.bones.size(); }
    /// The further nodes that move as each bone does.
    [[nodiscard]] const std::vector<std::size_t>& copies_of(std::size_t bone) const {
        return copies_[bone];
    }
    /// By material.
    [[nodiscard]] const std::map<std::uint32_t, std::size_t>& switches() const { return switches_; }

private:
    std::size_t add_node(Tree node, std::optional<std::size_t> parent);
    [[nodiscard]] std::size_t node_of(BoneIndex bone, Switch under);

    const Skeleton& skeleton_;
    const Pose& rest_;
    File& file_;
    std::vector<Tree> nodes_;
    std::vector<std::size_t> roots_;
    std::map<std::uint32_t, std::size_t> switches_;
    std::map<std::pair<Switch, BoneIndex>, std::size_t> switched_bones_;
    std::vector<std::vector<std::size_t>> copies_;

    std::map<std::pair<Switch, PaletteIndex>, std::uint16_t> joint_places_;
    std::vector<std::size_t> joint_nodes_;
    std::vector<glm::mat4> inverse_binds_;
    std::set<std::size_t> nodes_in_skin_;
};

} // namespace cubist::glb
