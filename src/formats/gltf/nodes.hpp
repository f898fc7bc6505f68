#pragma once

#include "cubist/model/skeleton.hpp"
#include "formats/gltf/accessor.hpp"

#include <vector>

namespace cubist::gltf {

/// What a node became.
struct NodeRole {
    BoneIndex bone = no_bone;
    /// It is in the scene that is drawn.
    bool is_shown = false;
    /// Its mesh's targets are these of the model's morphs.
    std::size_t first_morph = 0;
    std::size_t morph_count = 0;
};

/// Makes a bone of every node, in the file's order except that parents come first.
[[nodiscard]] std::vector<NodeRole> read_nodes(const Document& document, Skeleton& skeleton,
                                               LoadContext& context);

/// Adds a skin's joints, and returns the palette index of the first.
[[nodiscard]] std::size_t add_skin(const Document& document, const Buffers& buffers,
                                   std::size_t skin, std::span<const NodeRole> nodes,
                                   Skeleton& skeleton);

/// A unit quaternion from glTF's x, y, z and w.
[[nodiscard]] glm::quat rotation_of(glm::vec4 numbers);

} // namespace cubist::gltf
