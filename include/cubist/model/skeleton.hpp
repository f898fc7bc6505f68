#pragma once

#include "cubist/base/affine.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cubist {

using BoneIndex = std::uint16_t;
inline constexpr BoneIndex no_bone = 0xFFFF;

/// A bone in its parent's frame: `T(position) · Rz·Ry·Rx(angles) · orientation · S(scale)`.
///
/// It has both kinds of rotation because Euler tracks add to `angles`, axis by axis, and quaternion
/// tracks act on `orientation`.
struct BonePose {
    glm::vec3 position{0};
    /// Radians.
    glm::vec3 angles{0};
    glm::quat orientation = no_rotation;
    glm::vec3 scale{1};

    [[nodiscard]] glm::quat rotation() const { return rotation_zyx(angles) * orientation; }
    [[nodiscard]] Affine matrix() const { return Affine::compose(position, rotation(), scale); }
};

struct Bone {
    std::string name;
    /// Always an earlier bone.
    BoneIndex parent = no_bone;
    BonePose rest;
    /// A hidden bone hides its descendants too. A host can show it on one instance.
    bool visible = true;
};

/// A bone as a skin uses it: for vertices that are not stored in the bone's own frame.
struct SkinJoint {
    BoneIndex bone = 0;
    Affine inverse_bind;
};

/// A named place that is not drawn.
struct Locator {
    std::string name;
    /// With `no_bone`, `offset` is in model space.
    BoneIndex bone = no_bone;
    Affine offset;
    bool inherits_scale = true;
};

/// A posed skeleton is a palette of model-space matrices: first each bone's own, then
/// `bone · inverse_bind` for each joint. So joint `j` has the palette index `bones.size() + j`.
struct Skeleton {
    std::vector<Bone> bones;
    std::vector<SkinJoint> joints;
    std::vector<Locator> locators;

    [[nodiscard]] std::size_t palette_size() const { return bones.size() + joints.size(); }

    /// The bone that moves a palette entry.
    [[nodiscard]] BoneIndex bone_of(std::size_t palette_index) const {
        return palette_index < bones.size() ? static_cast<BoneIndex>(palette_index)
                                            : joints[palette_index - bones.size()].bone;
    }

    /// The first bone of exactly that name, or else the first that differs in letter case only.
    [[nodiscard]] std::optional<BoneIndex> find_bone(std::string_view name) const;

    /// The palette when nothing plays, before morphs and the rig.
    [[nodiscard]] std::vector<Affine> rest_palette() const;
};

} // namespace cubist
