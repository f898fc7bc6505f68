#pragma once

#include "physics/frame.hpp"

#include <optional>
#include <vector>

namespace cubist::physics {

/// A bone that has a body in a ragdoll.
struct Limb {
    BoneIndex bone = 0;
    /// The limb that it is jointed to. Only the trunk has none.
    std::optional<std::size_t> parent;
    /// In the bone's frame, without its scale, and in model units.
    Rigid box;
    glm::vec3 half_size{0};

    [[nodiscard]] float volume() const { return 8 * half_size.x * half_size.y * half_size.z; }
};

struct Anatomy {
    /// At least one.
    std::vector<Limb> limbs;
    /// For each bone, the limb that carries it.
    std::vector<std::size_t> carriers;
};

/// Fits boxes to a posed model. Fails if a named bone is absent, or no bone moves any geometry.
[[nodiscard]] Anatomy find_anatomy(const Model& model, std::span<const Affine> matrices,
                                   std::span<const std::string> named_bones);

} // namespace cubist::physics
