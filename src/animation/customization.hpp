#pragma once

#include "cubist/animation/playback.hpp"
#include "cubist/model/model.hpp"

#include <map>

namespace cubist {

/// What a host has changed on one instance.
struct Customization {
    std::map<BoneIndex, BoneOverride> bones;
    std::map<BoneIndex, bool> visibility;
    std::map<std::size_t, float> morph_weights;
    std::map<TextureIndex, Texture> textures;

    /// Carries the changes over, by name, to a new version of the model.
    void rebind(const Model& from, const Model& to);
};

} // namespace cubist
