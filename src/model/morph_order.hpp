#pragma once

#include "cubist/model/morph.hpp"

#include <span>
#include <vector>

namespace cubist {

/// Morph indices such that each comes before those that it links to. Morphs that lie on or beyond a
/// cycle are missing.
[[nodiscard]] inline std::vector<std::uint32_t>
morphs_in_link_order(std::span<const Morph> morphs) {
    std::vector<std::size_t> links_into(morphs.size());
    for (const Morph& morph : morphs) {
        for (const MorphLink& link : morph.links) {
            ++links_into[link.morph];
        }
    }
    std::vector<std::uint32_t> order;
    for (std::uint32_t index = 0; index < morphs.size(); ++index) {
        if (links_into[index] == 0) {
            order.push_back(index);
        }
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const MorphLink& link : morphs[order[next]].links) {
            if (--links_into[link.morph] == 0) {
                order.push_back(link.morph);
            }
        }
    }
    return order;
}

} // namespace cubist
