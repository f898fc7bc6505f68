#pragma once

#include "formats/gltf/materials.hpp"
#include "formats/gltf/nodes.hpp"

#include <span>

namespace cubist::gltf {

/// Adds the meshes of the shown nodes to `model`, with their skins and morphs, one part a material.
/// Notes each node's morphs in its role.
void read_geometry(const Document& document, const Buffers& buffers, std::span<NodeRole> nodes,
                   Materials& materials, Model& model, LoadContext& context);

} // namespace cubist::gltf
