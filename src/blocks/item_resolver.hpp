#pragma once

#include "blocks/item_definition.hpp"

#include <vector>

// A stack is `Properties`, spelled as docs/blocks.md lists them. What it lacks is at rest: false,
// 0, or the case that a select falls back to.

namespace cubist::blocks {

struct ShownNode {
    /// A model, special or selected-item node; or a select or range that has nothing for the stack.
    const ItemNode* node = nullptr;
    /// Its own and those of the nodes above it.
    Affine transformation;
};

/// Null for a node that makes no choice, or has no branch for the stack.
[[nodiscard]] const ItemNode* chosen_branch(const ItemNode& node, const Properties& stack);

/// What a stack shows, in order. It points into the tree.
[[nodiscard]] std::vector<ShownNode> resolve_item(const ItemNode& root, const Properties& stack);

/// The last of the model's overrides that holds, or null.
[[nodiscard]] const java::Override* find_override(const java::UnbakedModel& model,
                                                  const Properties& stack);

[[nodiscard]] Rgba item_tint(const ItemTint& tint, const Properties& stack);

} // namespace cubist::blocks
