#pragma once

#include "cubist/loading/model_request.hpp"

namespace cubist::blocks {

/// A block and its properties: `{"minecraft:oak_stairs", {{"facing", "east"}}}`.
struct BlockState {
    /// The block `ns:x` is described by `ns:blockstates/x.json`.
    Key block;
    /// A property that is left out takes a resting value, such as `false` or `north`.
    Properties properties;

    bool operator==(const BlockState&) const = default;
    auto operator<=>(const BlockState&) const = default;
};

} // namespace cubist::blocks
