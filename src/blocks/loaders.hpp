#pragma once

#include "cubist/blocks/extensions.hpp"

// A request without options shows a resting look, and checks every model that its file names.

namespace cubist::blocks {

/// A Java Edition model, with its `loader`, tints and `overrides`.
[[nodiscard]] Model load_model(LoadContext& context, const Extensions& extensions);

/// A file under `blockstates/`. Of weighted choices it shows the first.
[[nodiscard]] Model load_block_state(LoadContext& context, const Extensions& extensions);

/// A file under `items/`.
[[nodiscard]] Model load_item(LoadContext& context, const Extensions& extensions);

} // namespace cubist::blocks
