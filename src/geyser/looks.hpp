#pragma once

#include "geyser/attachable.hpp"
#include "geyser/rules.hpp"

#include <optional>
#include <span>

namespace cubist::geyser {

/// A look as the Bedrock pack has it.
struct BedrockLook {
    /// For `texture_path`.
    std::string icon;
    bool is_handheld = false;
    /// Without one, Bedrock extrudes the icon.
    std::optional<Attachable> attachable;
};

/// Adds the icons, atlases, geometry and poses of all looks to the archive, and lists the textures'
/// places in `placements`.
///
/// Models are resolved twice, so that only their lists of textures must be kept while atlases are
/// planned.
[[nodiscard]] std::vector<BedrockLook> convert_looks(Inputs& inputs, std::vector<Look> looks,
                                                     Archive& archive,
                                                     std::vector<Report::TexturePlace>& placements);

} // namespace cubist::geyser
