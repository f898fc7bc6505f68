#pragma once

#include "geyser/archive.hpp"
#include "geyser/block_states.hpp"

#include <set>

namespace cubist::geyser {

struct BedrockBlocks {
    /// Empty if no state is mapped.
    std::string mappings;
    /// The images that `terrain_texture.json` must list.
    std::set<std::string> images;
    /// By block.
    std::map<Key, std::vector<std::string>> states;
};

/// Adds geometry, textures and flipbooks to the archive.
[[nodiscard]] BedrockBlocks convert_blocks(Inputs& inputs, std::span<const BlockLook> looks,
                                           Archive& archive);

} // namespace cubist::geyser
