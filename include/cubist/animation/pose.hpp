#pragma once

#include "cubist/model/model.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace cubist {

/// All that turns a model's mesh into the surface on screen. It borrows its data.
struct PoseView {
    /// In model space: the bones, then the skin joints.
    std::span<const Affine> palette;
    /// One for each morph, with links already followed.
    std::span<const float> morph_weights;
    /// Not 0 for each bone that is hidden, by itself or by an ancestor. Empty if none is.
    std::span<const std::uint8_t> hidden_bones;
    /// The model's, after morphs and texture swaps.
    std::span<const Material> materials;
    /// What those materials' indices refer to.
    std::span<const Texture> textures;

    /// Whether it has as many of each as that model.
    [[nodiscard]] bool fits(const Model& model) const {
        return palette.size() == model.skeleton.palette_size() &&
               (morph_weights.empty() || morph_weights.size() == model.morphs.size()) &&
               (hidden_bones.empty() || hidden_bones.size() == model.skeleton.bones.size()) &&
               materials.size() == model.materials.size() &&
               textures.size() == model.textures.size();
    }
};

/// A pose that owns its data.
struct Pose {
    /// Each bone in its parent's frame, after the rig.
    std::vector<BonePose> bones;
    std::vector<Affine> palette;
    std::vector<float> morph_weights;
    std::vector<std::uint8_t> hidden_bones;
    std::vector<Material> materials;
    std::vector<Texture> textures;

    [[nodiscard]] PoseView view() const {
        return {palette, morph_weights, hidden_bones, materials, textures};
    }
};

} // namespace cubist
