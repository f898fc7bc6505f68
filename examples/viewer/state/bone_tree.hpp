#pragma once

#include "cubist/model/skeleton.hpp"

#include <set>
#include <vector>

namespace viewer {

struct BoneRow {
    cubist::BoneIndex bone = 0;
    int depth = 0;
    bool has_children = false;
};

/// Each bone followed by its descendants, except for those below a closed one.
[[nodiscard]] std::vector<BoneRow> bone_rows(const cubist::Skeleton& skeleton,
                                             const std::set<cubist::BoneIndex>& closed);

} // namespace viewer
