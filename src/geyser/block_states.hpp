#pragma once

#include "geyser/changes.hpp"

namespace cubist::geyser {

/// What some states of one block show.
struct BlockLook {
    Key block;
    /// Complete, and spelled as Geyser lists them. The one state of a plain block is empty.
    std::vector<std::string> states;
    std::vector<blocks::Variant> variants;
    Rgba tint{255};
};

/// The block states that look different with the pack: those that its own files give other models,
/// and those whose models it replaces.
[[nodiscard]] std::vector<BlockLook> gather_blocks(Inputs& inputs, const Changes& changes);

} // namespace cubist::geyser
