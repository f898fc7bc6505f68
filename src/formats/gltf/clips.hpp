#pragma once

#include "formats/gltf/nodes.hpp"

#include <span>

namespace cubist::gltf {

/// Adds every animation to `model`, whose bones and morphs are complete.
void read_clips(const Document& document, const Buffers& buffers, std::span<const NodeRole> nodes,
                Model& model, LoadContext& context);

} // namespace cubist::gltf
