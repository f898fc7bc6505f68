#pragma once

#include "cubist/base/result.hpp"
#include "cubist/loading/model_request.hpp"

namespace cubist {
class LoadSession;
}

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

/// Values by property.
using StateValues = std::map<std::string, std::vector<std::string>, std::less<>>;

/// The values that a file under `blockstates/` names, in its order. The block may have more.
[[nodiscard]] Result<StateValues> state_values(const LoadSession& session, const Key& file);

} // namespace cubist::blocks
