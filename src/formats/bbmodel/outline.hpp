#pragma once

#include "base/text.hpp"
#include "formats/bbmodel/project.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace cubist::bbmodel {

enum class ShapeKind : std::uint8_t { cube, mesh, texture_mesh, billboard };

/// An element that is drawn, and where it hangs.
struct Shape {
    ShapeKind kind = ShapeKind::cube;
    Json element;
    /// The group that holds it, if any.
    Json group;
    BoneIndex bone = no_bone;
    /// The origin of the bone's frame, in the element's own coordinates and in blocks.
    glm::vec3 frame_origin{0};
    /// For a skinned mesh, a place in `Outline::armatures`.
    std::optional<std::size_t> armature;
};

/// A bone of an armature.
struct WeightedBone {
    PaletteIndex joint = 0;
    Json vertex_weights;
};

/// The outliner's tree, flattened.
struct Outline {
    Skeleton skeleton;
    std::vector<RigStep> rig;
    std::vector<Shape> shapes;
    std::vector<std::vector<WeightedBone>> armatures;
    StringMap<BoneIndex> bones_by_uuid;
    /// By their names in the file, in lower case. The first of a name counts.
    StringMap<BoneIndex> bones_by_name;
};

/// Groups, armatures, their bones and null objects become bones. An element gets one only if it is
/// hidden, or is a locator at the end of an IK chain.
[[nodiscard]] Outline read_outline(const Project& project);

/// Nothing if the map lacks the key.
[[nodiscard]] std::optional<BoneIndex> look_up(const StringMap<BoneIndex>& bones,
                                               std::string_view key);

} // namespace cubist::bbmodel
