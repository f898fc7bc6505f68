#pragma once

#include "geyser/archive.hpp"

#include <set>

namespace cubist::geyser {

/// Adds `item_texture.json` for the atlas `items`, or `terrain_texture.json` for `terrain`.
void add_texture_list(Archive& archive, std::string_view atlas,
                      const std::set<std::string>& images);

/// Adds the pack's icon and manifest. Clients cache a pack by its UUID, which is therefore made
/// from all that the archive holds, so this comes last.
void add_manifest(Inputs& inputs, const std::string& name, Archive& archive);

} // namespace cubist::geyser
