#pragma once

#include "state/bone_tree.hpp"
#include "state/subject.hpp"

namespace viewer {

/// The subject's bones as a tree, in which they are selected and hidden.
class BonesPanel {
public:
    void draw(Subject& subject);

private:
    void draw_row(Subject& subject, const BoneRow& entry);

    cubist::Key model_;
    std::set<cubist::BoneIndex> closed_;
    /// The bone that the list has last been scrolled to.
    std::optional<cubist::BoneIndex> revealed_;
};

} // namespace viewer
