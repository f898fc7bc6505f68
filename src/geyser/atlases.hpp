#pragma once

#include "geyser/atlas_plan.hpp"
#include "geyser/attachable.hpp"

#include <span>

namespace cubist::geyser {

/// A skin and its texture, which may be without pixels.
struct MeasuredSkin {
    Skin skin;
    java::TexturePtr texture;
};

/// What one model gets from its atlas.
struct Dressing {
    glm::ivec2 atlas_size{0};
    /// By the model's skins.
    std::vector<Region> regions;
    /// Its textures, render controller and material.
    Attachable attachable;
};

/// Plans the atlases of the models, which are lists of skins, and adds them to the archive.
[[nodiscard]] std::vector<Dressing> add_atlases(Inputs& inputs,
                                                std::vector<std::vector<MeasuredSkin>> models,
                                                Archive& archive,
                                                std::vector<Report::TexturePlace>& placements);

} // namespace cubist::geyser
