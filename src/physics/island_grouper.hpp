#pragma once

#include "physics/assembly.hpp"

#include <span>
#include <vector>

namespace cubist::physics {

/// Puts assemblies that may touch into one island, and parts those that no longer can.
class IslandGrouper {
public:
    /// Returns each island once. `seconds` is how long they will step before the next call.
    std::span<Island* const> regroup(std::span<Assembly* const> assemblies, float seconds);

private:
    struct Node {
        Extent extent;
        /// Towards the first of its group.
        std::size_t leader = 0;
        /// For a leader, what its group will share.
        std::shared_ptr<Island> island;
    };

    [[nodiscard]] std::size_t leader_of(std::size_t node);
    void unite_neighbors(std::span<Assembly* const> assemblies);

    std::vector<Node> nodes_;
    std::vector<std::size_t> by_least_x_;
    std::vector<Island*> islands_;
};

} // namespace cubist::physics
