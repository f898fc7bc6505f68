#pragma once

#include "geyser/changes.hpp"

namespace cubist::geyser {

/// One custom Bedrock item.
struct Definition {
    Key item;
    Key item_model;
    Predicates predicates;
    /// Of those that hold, the highest shows.
    std::size_t priority = 0;
    /// A place in `Catalog::looks`.
    std::size_t look = 0;
    bool is_ordinary = false;

    /// It depends only on the stacks that it is for, so it outlasts any other change of the pack.
    [[nodiscard]] std::string name() const;
};

struct Catalog {
    /// Those of one item model follow each other, by rising priority.
    std::vector<Definition> definitions;
    /// Each once.
    std::vector<Look> looks;
};

/// All that the chosen mappings format can express of the pack's items.
[[nodiscard]] Catalog gather_items(Inputs& inputs, const Changes& changes);

} // namespace cubist::geyser
