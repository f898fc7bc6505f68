#include "physics/island_grouper.hpp"

#include "physics/island.hpp"

#include <algorithm>

namespace cubist::physics {
namespace {

// The second is wider, so that neighbours do not meet and part in turn.
constexpr double meeting_gap = 0.1;
constexpr double parting_gap = 0.5;

double gap_between(const Extent& a, const Extent& b) {
    const glm::dvec3 gaps = glm::max(a.least - b.most, b.least - a.most);
    return std::max({gaps.x, gaps.y, gaps.z});
}

} // namespace

std::size_t IslandGrouper::leader_of(std::size_t node) {
    while (nodes_[node].leader != node) {
        node = nodes_[node].leader = nodes_[nodes_[node].leader].leader;
    }
    return node;
}

void IslandGrouper::unite_neighbors(std::span<Assembly* const> assemblies) {
    std::ranges::sort(by_least_x_, {}, [this](std::size_t i) { return nodes_[i].extent.least.x; });
    for (auto a = by_least_x_.begin(); a != by_least_x_.end(); ++a) {
        const Extent& extent = nodes_[*a].extent;
        for (auto b = a + 1;
             b != by_least_x_.end() && nodes_[*b].extent.least.x < extent.most.x + parting_gap;
             ++b) {
            const bool together = assemblies[*a]->island() == assemblies[*b]->island();
            if (gap_between(extent, nodes_[*b].extent) < (together ? parting_gap : meeting_gap)) {
                const auto [first, second] = std::minmax({leader_of(*a), leader_of(*b)});
                nodes_[second].leader = first;
            }
        }
    }
}

std::span<Island* const> IslandGrouper::regroup(std::span<Assembly* const> assemblies,
                                                float seconds) {
    nodes_.clear();
    by_least_x_.clear();
    for (const Assembly* assembly : assemblies) {
        by_least_x_.push_back(nodes_.size());
        nodes_.push_back({assembly->extent(seconds), nodes_.size()});
    }
    unite_neighbors(assemblies);

    // An island stays with the group of its oldest member.
    for (std::size_t i = 0; i < assemblies.size(); ++i) {
        std::shared_ptr<Island>& kept = nodes_[leader_of(i)].island;
        if (!kept && assemblies[i]->island()->members().front() == assemblies[i]) {
            kept = assemblies[i]->island();
        }
    }
    islands_.clear();
    for (std::size_t i = 0; i < assemblies.size(); ++i) {
        std::shared_ptr<Island>& island = nodes_[leader_of(i)].island;
        if (!island) {
            island = std::make_shared<Island>(assemblies[i]->bodies.size());
        }
        assemblies[i]->join(island);
        if (leader_of(i) == i) {
            islands_.push_back(island.get());
        }
    }
    nodes_.clear();
    return islands_;
}

} // namespace cubist::physics
