#pragma once

#include "geyser/rules.hpp"

#include <optional>
#include <set>

namespace cubist::geyser {

/// Which of the game's models a pack really changes. Models are compared once they are resolved,
/// so neither `overrides` nor the way a file is written counts.
///
/// Without the game's jar, an item model counts as changed if the pack has all that it needs.
class Changes {
public:
    explicit Changes(Inputs& inputs);

    /// Whether an item with that model looks as it does without the pack.
    [[nodiscard]] bool keeps_look(const Key& model) const;

    /// The same for a block, to which display transforms do not matter.
    [[nodiscard]] bool keeps_shape(const Key& model) const;

    /// The files that replace one of the game's with something else.
    [[nodiscard]] const std::set<Key>& restyled() const { return restyled_; }

    /// Notes the replaced models that nothing has used, and the kinds of file that are not
    /// converted at all.
    void note_leftovers(Inputs& inputs) const;

private:
    [[nodiscard]] bool is_untouched(const Key& model) const;

    const PackStack& pack_;
    std::set<Key> same_shape_;
    std::set<Key> same_look_;
    std::set<Key> restyled_;
};

/// What the game's own file under `items/` shows for a plain stack, if it has one.
[[nodiscard]] std::optional<Look> ordinary_look(Inputs& inputs, const Key& item);

} // namespace cubist::geyser
