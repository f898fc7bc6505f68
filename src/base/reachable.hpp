#pragma once

#include <memory>
#include <unordered_set>
#include <vector>

namespace cubist {

/// `root` and all that it leads to through the pointers in `links`, each once.
template <class Node, class Links>
[[nodiscard]] std::vector<const Node*> reachable_from(const Node& root, Links Node::*links) {
    std::vector<const Node*> nodes{&root};
    std::unordered_set<const Node*> seen{&root};
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        for (const auto& link : nodes[next]->*links) {
            if (seen.insert(std::to_address(link)).second) {
                nodes.push_back(std::to_address(link));
            }
        }
    }
    return nodes;
}

} // namespace cubist
