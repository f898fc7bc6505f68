#pragma once

#include "animation/bound_model.hpp"
#include "animation/customization.hpp"
#include "cubist/animation/pose.hpp"

#include <vector>

namespace cubist {

/// The part of one instance's pose that is not its palette. Materials and textures are empty while
/// they are the model's own.
struct Appearance {
    std::vector<float> morph_weights;
    std::vector<std::uint8_t> hidden_bones;
    std::vector<Material> materials;
    std::vector<Texture> textures;
    std::vector<float> ik_switches;

    /// Reads the clips' result, and adds the morphs' bone offsets to `pose`.
    void update(const BoundModel& bound, const Customization* host, Channels pose,
                ScriptScope& scope);

    /// Takes the host's textures, which do not change with time.
    void retexture(const Model& model, const Customization& host);

    [[nodiscard]] PoseView view(const Model& model, std::span<const Affine> palette) const {
        return {palette, morph_weights, hidden_bones,
                materials.empty() ? model.materials : materials,
                textures.empty() ? model.textures : textures};
    }

private:
    void weigh_morphs(const BoundModel& bound, const Customization* host, Channels pose);
    void hide_bones(const BoundModel& bound, const Customization* host, ScriptScope& scope);
    void paint(const BoundModel& bound, ScriptScope& scope);
};

} // namespace cubist
