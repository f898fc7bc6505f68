#pragma once

#include "cubist/animation/playback.hpp"
#include "cubist/model/model.hpp"

#include <map>
#include <string>

namespace cubist {

/// A host's changes to one kind of a model's parts.
template <class Value>
struct Changes {
    std::map<std::size_t, Value> by_index;
    /// By name, for parts that a reload has taken away and another may bring back.
    std::map<std::string, Value, std::less<>> waiting;
};

/// What a host has changed on one instance.
struct Customization {
    Changes<BoneOverride> bones;
    Changes<bool> visibility;
    Changes<float> morph_weights;
    Changes<Texture> textures;

    /// Carries the changes over, by name, to a new version of the model. A texture that
    /// was renamed keeps its number.
    void rebind(const Model& from, const Model& to);
};

} // namespace cubist
