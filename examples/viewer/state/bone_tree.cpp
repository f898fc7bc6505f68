#include "state/bone_tree.hpp"

namespace viewer {

std::vector<BoneRow> bone_rows(const cubist::Skeleton& skeleton,
                               const std::set<cubist::BoneIndex>& closed) {
    // Gathered last first, so that they come off the stack in order.
    std::vector<std::vector<cubist::BoneIndex>> children(skeleton.bones.size());
    std::vector<BoneRow> pending;
    for (auto bone = static_cast<cubist::BoneIndex>(skeleton.bones.size()); bone-- > 0;) {
        if (const cubist::BoneIndex parent = skeleton.bones[bone].parent;
            parent == cubist::no_bone) {
            pending.push_back({bone});
        } else {
            children[parent].push_back(bone);
        }
    }

    std::vector<BoneRow> rows;
    while (!pending.empty()) {
        BoneRow& row = rows.emplace_back(pending.back());
        pending.pop_back();
        row.has_children = !children[row.bone].empty();
        if (!closed.contains(row.bone)) {
            for (const cubist::BoneIndex child : children[row.bone]) {
                pending.push_back({child, row.depth + 1});
            }
        }
    }
    return rows;
}

} // namespace viewer
